import re
import sys

from tests.live.client import record_of
from tests.support.server import run_command

EXAMPLE = [sys.executable, "examples/player.py"]


def test_the_example_player_plays_a_match_to_its_end(site):
    played = run_command(site.url, program=EXAMPLE)
    assert played.returncode == 0, played.stderr
    record = record_of(site, re.search(r"/t/(\w+)/", played.stdout)[1])
    assert [seat["name"] for seat in record["seats"]] == ["Example", "Dormouse", "Sloth"]
    assert len(played.stdout.splitlines()[-1].removeprefix("Winners:").split()) == 2


def test_the_example_player_says_why_it_cannot_join(site):
    assert run_command(site.url, "ZZZZZZ", program=EXAMPLE).stderr == "No table has that code.\n"
