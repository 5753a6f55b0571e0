"""A site from any release opens whole. Add to releases/ with keep_release.py; never edit it."""

import json

import pytest
from django.urls import reverse

from config import VERSION
from tests.hosting import snapshot
from tests.hosting.client import QUICK_MATCH, Visitor
from tests.hosting.keep_release import RELEASES
from tests.support.server import manage


@pytest.mark.parametrize(
    "version", sorted({VERSION, *(f.stem for f in RELEASES.glob("*[0-9].zip"))})
)
def test_a_site_from_a_release_opens_whole_and_plays_on(start_server, tmp_path, version):
    expected = json.loads((RELEASES / f"{version}.json").read_text())
    manage("restore", RELEASES / f"{version}.zip", SLEEP_DATA_DIR=tmp_path)
    visitor = Visitor(start_server(SLEEP_DATA_DIR=tmp_path, **QUICK_MATCH).url)

    assert snapshot.take("matches", SLEEP_DATA_DIR=tmp_path) == expected["matches"]

    assert visitor.submit(reverse("account_login"), **expected["login"]).is_redirect
    name = expected["login"]["login"]
    history = visitor.get(reverse("history")).text
    for code, match in expected["matches"].items():
        assert (code in history) == any(label == name for label, *_ in match["seats"])
        assert len(visitor.record(code)["rounds"]) == len(match["rounds"])
        visitor.get(reverse("match", args=[code])).raise_for_status()
        visitor.get(reverse("replay", args=[code, len(match["rounds"])])).raise_for_status()
    assert name in visitor.get(reverse("leaderboard")).text
    visitor.get(reverse("stats")).raise_for_status()
    visitor.get(reverse("account_download")).raise_for_status()

    assert visitor.play_match()["winners"]


RATINGS = """
from games.models import Rating, RatingChange
from games.stats import ratings
def points():
    return list(Rating.objects.order_by("pk").values_list("points", flat=True))
upgraded, outdated = points(), RatingChange.objects.filter(by_places=False).count()
print(outdated, ratings.rebuild() > 0, points() == upgraded)
"""


def test_migrating_the_first_release_works_its_ratings_out_again(tmp_path):
    manage("restore", RELEASES / "1.0.0.zip", SLEEP_DATA_DIR=tmp_path)
    manage("migrate", SLEEP_DATA_DIR=tmp_path)

    assert manage("shell", "-v0", "-c", RATINGS, SLEEP_DATA_DIR=tmp_path) == "0 True True\n"
