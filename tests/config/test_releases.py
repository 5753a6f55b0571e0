"""A site from any release opens whole. Add to releases/ with keep_release.py; never edit it."""

import asyncio
import json
import re
import zipfile

import pytest
from django.urls import reverse

from config import VERSION
from harness.client import api, record_of
from harness.server import manage
from tests.config import live_data, snapshot
from tests.config.client import QUICK_MATCH, Visitor
from tests.config.keep_release import RELEASES, main
from tests.config.kept_site import finish_tournament

VERSIONS = sorted({VERSION, *(path.stem for path in RELEASES.glob("*[0-9].zip"))})
MOST_BYTES_A_RELEASE = 300_000


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_site_from_a_release_opens_whole_and_plays_on(start_server, tmp_path, version):
    expected = json.loads((RELEASES / f"{version}.json").read_text())
    site = tmp_path / "site"
    manage("restore", RELEASES / f"{version}.zip", SLEEP_DATA_DIR=site)
    login, access = expected.pop("login"), expected.pop("access", {})
    readers = access.get("readers", {})

    # Before it is served, since a server moves tournaments on and deletes reports as they grow old.
    manage("migrate", SLEEP_DATA_DIR=site)
    found = snapshot.take("contents", SLEEP_DATA_DIR=site)
    assert {part: found[part] for part in expected} == expected

    timing = (
        f"{QUICK_MATCH['SLEEP_TIMING']},{live_data.NEVER_ABANDONED},interval=50,roll_call=60000"
    )
    server = start_server(SLEEP_DATA_DIR=site, **QUICK_MATCH | {"SLEEP_TIMING": timing})
    visitor, name = Visitor(server.url), login["login"]
    if access:
        returning = Visitor(server.url)
        returning.http.cookies.update(access["cookies"])
        assert name in returning.get(reverse("account_download")).raise_for_status().text
        assert_still_refused(server, **access["refused"])
        await assert_gatherings_go_on(server, expected, readers, **access["gatherings"])
    assert visitor.submit(reverse("account_login"), **login).is_redirect
    history = visitor.get(reverse("history")).text
    for code, match in expected["matches"].items():
        assert (code in history) == any(label == name for label, *_ in match["seats"])
        assert len(record_of(server, code, readers.get(code))["rounds"]) == len(match["rounds"])
        if code in readers:
            continue
        visitor.get(reverse("match", args=[code])).raise_for_status()
        visitor.get(reverse("replay", args=[code, len(match["rounds"])])).raise_for_status()
    assert name in visitor.get(reverse("leaderboard")).text
    visitor.get(reverse("stats")).raise_for_status()
    visitor.get(reverse("account_download")).raise_for_status()

    assert (await asyncio.to_thread(visitor.play_match))["winners"]
    served = snapshot.take("matches", SLEEP_DATA_DIR=site)
    assert {code: served[code] for code in expected["matches"]} == expected["matches"]


def assert_still_refused(server, banned, removed, group):
    assert api(server, "GET", "ladder", banned).status_code == 401
    assert api(server, "POST", f"groups/{group}/join", removed).json()["error"]["code"] == "removed"


async def assert_gatherings_go_on(server, expected, readers, members, group, under_way):
    shown = api(server, "GET", f"groups/{group}", members[0]).json()["members"]
    assert [[each["name"], each["matches"], each["wins"]] for each in shown] == (
        expected["groups"][group]["members"]
    )
    assert api(server, "GET", "ladder", members[0]).json()["stages"][1]["state"] == "open"

    # Its interval may have run out already.
    assert api(server, "POST", f"tournaments/{under_way}/next", members[0]).status_code < 500
    result = await finish_tournament(server, under_way, members)
    assert (result["status"], result["heat"]) == ("finished", result["heats"] + 1)

    visitor = Visitor(server.url)
    assert expected["groups"][group]["name"] in visitor.get(reverse("group", args=[group])).text
    for code, tournament in expected["tournaments"].items():
        visitor.get(reverse("tournament", args=[code])).raise_for_status()
        spreadsheet = visitor.get(reverse("tournament_csv", args=[code])).text
        shown = [line.split()[-1] in spreadsheet for line in tournament["standings"]]
        assert set(shown) == {code not in readers}
    for code, pupils in expected.get("classes", {}).items():
        report = api(server, "GET", f"classes/{code}/report", readers[code]).json()
        assert [each["name"] for each in report["pupils"]] == [line.split()[0] for line in pupils]


@pytest.mark.parametrize("version", VERSIONS)
def test_what_is_kept_of_a_release_is_small_and_names_no_folder(version):
    files = list(RELEASES.glob(f"{version}.*"))
    assert 0 < sum(path.stat().st_size for path in files) < MOST_BYTES_A_RELEASE
    contents = [path.read_bytes() for path in files if path.suffix != ".zip"]
    for path in RELEASES.glob(f"{version}*.zip"):
        with zipfile.ZipFile(path) as archive:
            contents += map(archive.read, archive.namelist())
    folders = re.compile(rb"/(?:tmp|home|root|Users|var)/")
    assert not any(map(folders.search, contents))


def test_a_release_is_never_kept_again():
    with pytest.raises(SystemExit, match=r"1\.0\.0 is kept already"):
        main("1.0.0")


RATINGS = """
from games.models import Rating, RatingChange
from games import ratings
def points():
    return list(Rating.objects.order_by("pk").values_list("points", flat=True))
upgraded, outdated = points(), RatingChange.objects.filter(by_places=False).count()
print(outdated, ratings.rebuild() > 0, points() == upgraded)
"""


def test_migrating_the_first_release_works_its_ratings_out_again(tmp_path):
    manage("restore", RELEASES / "1.0.0.zip", SLEEP_DATA_DIR=tmp_path)
    manage("migrate", SLEEP_DATA_DIR=tmp_path)

    assert manage("shell", "-v0", "-c", RATINGS, SLEEP_DATA_DIR=tmp_path) == "0 True True\n"
