import csv
import json
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.urls import reverse

from accounts import players
from games.history import own_matches
from games.models import Game, Seat
from tests.games.matches import OPENS, Match, accounts, guest
from tests.support.workbooks import workbook_rows

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)


@pytest.fixture
def ada(client):
    (ada,) = accounts("Ada")
    client.force_login(ada)
    return ada


def exported(client, **query):
    response = client.get(reverse("history_export"), query)
    assert response["Content-Disposition"] == 'attachment; filename="sleep-history.csv"'
    return list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"))))


def test_the_spreadsheet_has_a_line_for_each_own_match(client, ada):
    (zoe,) = accounts("Zoë")
    match = Match(ada, zoe, limit=2, rated=True, at=NOON).catch(0, 1, 0)
    Match(zoe, "easy").catch(0)

    (line,) = exported(client)

    assert {column: cell for column, cell in line.items() if cell} == {
        "code": match.code,
        "started": "2026-03-14 12:00:00+00:00",
        "result": "lost",
        "seats": "2",
        "limit": "2",
        "caught": "2",
        "rated": "True",
        "rating": str(ada.rating.points),
        "rating_change": str(ada.rating.points - 1000),
        "opponent_1_name": "Zoë",
        "opponent_1_caught": "1",
        "game": "sleep",
        "passing": "turns",
        "signal": "loud",
        "false_call": "free",
        "ending": "limit",
        "place": "2",
        "points": "0",
        "fours": "0",
        "head_start_ms": "0",
        "opponent_1_place": "1",
    }


def test_the_spreadsheet_follows_the_filter(client, ada):
    Match(ada, "easy").catch(0)
    Match(ada, "hard")

    (line,) = exported(client, result="unfinished")

    assert (line["result"], line["opponent_1_bot"]) == ("playing", "hard")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@Bo", "'@Bo"),
        ("＝1", "'＝1"),
        ("Bo;=1+1", "Bo;'=1+1"),
        ('Bo "B", <b>', 'Bo "B", <b>'),
        ("Jean-Luc", "Jean-Luc"),
    ],
)
def test_a_name_is_never_a_formula(client, ada, name, cell):
    Match(ada, guest(name)).catch(0)

    assert exported(client)[0]["opponent_1_name"] == cell


def test_a_visitor_has_nothing_to_export(client):
    assert client.get(reverse("history_export")).status_code == 403


def test_the_accounts_download_has_matches_rounds_and_rating(ada):
    match = Match(ada, *accounts("Bo", "Cy"), rated=True).round(321, OPENS, 400, false_calls=[0])

    download = players.export(ada)

    (played,) = download["matches"]
    assert (played["code"], played["result"]) == (match.code, "shared")
    assert (played["game"], played["place"], played["opponents"][1]["place"]) == ("sleep", 1, 3)
    assert [each["name"] for each in played["opponents"]] == ["Bo", "Cy"]
    assert played["rounds"] == [
        {
            "number": 1,
            "milliseconds": 321,
            "late_ms": None,
            "false_calls": 1,
            "stood_in": False,
            "penalised": False,
        }
    ]
    assert download["rating"]["points"] == ada.rating.points


def test_the_released_columns_keep_their_places_at_a_table_of_eight(client, ada):
    Match(ada, *["easy"] * 7, game="spoons", head_starts=[250]).catch(7, 0)

    (line,) = exported(client)

    released = ["code", "started", "result", "seats", "limit", "caught", "rated"]
    released += ["rating", "rating_change"]
    released += [f"opponent_{n}_{c}" for n in range(1, 6) for c in ("name", "bot", "caught")]
    assert list(line)[:24] == released
    assert (line["game"], line["place"], line["head_start_ms"]) == ("spoons", "7", "250")
    assert (line["opponent_7_name"], line["opponent_7_place"]) == ("Panda", "8")


def test_a_deleted_player_is_named_as_on_the_pages(client, ada):
    (bo,) = accounts("Bo")
    Match(ada, bo).catch(0)
    players.delete(bo)

    assert exported(client)[0]["opponent_1_name"] == "Former player"


def test_history_links_to_a_workbook_with_typed_cells(client, ada):
    match = Match(ada, guest("007"), at=NOON).catch(0)
    Game.objects.filter(code=match.code).update(code="348E42")

    response = client.get("/history/export.xlsx")

    assert 'href="/history/export.xlsx' in client.get(reverse("history")).text
    assert response["Content-Disposition"] == 'attachment; filename="sleep-history.xlsx"'
    (row,) = workbook_rows(response.getvalue())
    assert list(row) == list(exported(client)[0])
    assert (row["code"], row["opponent_1_name"], row["seats"]) == ("348E42", "007", 2)
    assert row["started"] == NOON.replace(tzinfo=None)
    assert row["rated"] is False


def test_every_download_has_the_ladders_stage(client, ada):
    Game.objects.filter(code=Match(ada, "easy").catch(1).code).update(stage=3)

    assert list(exported(client)[0].items())[-3] == ("stage", "3")
    assert workbook_rows(client.get("/history/export.xlsx").getvalue())[0]["stage"] == 3
    assert json.loads(client.get("/account/data/").getvalue())["matches"][0]["stage"] == 3


def test_batches_give_each_match_once_and_in_order_even_at_equal_times(client, ada, monkeypatch):
    monkeypatch.setattr(own_matches, "BATCH", 2)
    codes = [Match(ada, "easy", at=NOON.replace(hour=9)).catch(0).code]
    codes += [Match(ada, "easy", at=NOON).catch(0).code for _ in range(4)]
    codes.append(Match(ada, "easy").code)

    assert [line["code"] for line in exported(client)] == codes[::-1]


def test_a_match_that_ends_during_a_download_comes_once(ada):
    match = Match(ada, "easy")
    batches = own_matches.keys_in_batches(own_matches.seats_of(ada))

    assert next(batches) == [Seat.objects.get(player=ada).pk]
    match.catch(0)
    assert list(batches) == []
