import re
import sys
from pathlib import Path

import pytest

from harness.client import record_of
from harness.server import run_command
from tests.config.keep_release import RELEASES

EXAMPLE = [sys.executable, "examples/player.py"]


@pytest.mark.parametrize(
    "file", [EXAMPLE[1], *RELEASES.glob("*.player.py")], ids=lambda f: Path(f).name
)
def test_the_example_player_of_any_release_plays_a_match_to_its_end(site, file):
    played = run_command(site.url, program=[sys.executable, file])
    assert played.returncode == 0, played.stderr
    record = record_of(site, re.search(r"/t/(\w+)/", played.stdout)[1])
    assert [seat["name"] for seat in record["seats"]] == ["Example", "Dormouse", "Sloth"]
    assert len(played.stdout.splitlines()[-1].removeprefix("Winners:").split()) == 2


@pytest.mark.parametrize("game", ["pig", "spoons", "donkey"])
def test_the_example_player_plays_the_other_games(site, game):
    played = run_command(site.url, game, program=EXAMPLE)
    assert played.returncode == 0, played.stderr
    record = record_of(site, re.search(r"/t/(\w+)/", played.stdout)[1])
    assert (record["game"], record["status"]) == (game, "finished")
    assert "false_call" not in [each["reason"] for each in record["rounds"]]


def test_the_example_player_says_why_it_cannot_join(site):
    assert run_command(site.url, "ZZZZZZ", program=EXAMPLE).stderr == "No table has that code.\n"
