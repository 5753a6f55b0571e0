from datetime import UTC, datetime

import pytest
from django.urls import reverse

from accounts import players
from games.history import views
from tests.games.matches import Match, accounts, guest

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def ada(client):
    (ada,) = accounts("Ada")
    client.force_login(ada)
    return ada


@pytest.fixture
def codes(ada):
    emile, anna, annabel = guest("Émile"), guest("Анна"), guest("Аннабель")
    Match(ada, emile, start=False)
    Match(ada, anna, start=False).leave(anna, ada)
    Match(emile, anna).catch(0)
    matches = {
        "won": Match(ada, emile, game="pig").catch(1),
        "shared": Match(anna, ada, "easy").catch(2),
        "lost": Match(ada, "hard").catch(0),
        "abandoned": Match(ada, annabel, limit=2).catch(1).leave(ada, annabel),
        "playing": Match(ada, "easy", game="pig"),
    }
    return {match.code: name for name, match in matches.items()}


def listed(client, codes, **query):
    seats = client.get(reverse("history"), query).context["seats"]
    return " ".join(codes[seat.game.code] for seat in seats)


def test_it_lists_ones_own_matches_newest_first_and_no_lobby(client, codes):
    assert listed(client, codes) == "playing abandoned lost shared won"


def test_each_line_has_result_and_opponents_and_leads_to_the_match(client, codes):
    lines = client.get(reverse("history")).text.split('class="match-line"')[1:]

    results = ["In play", "Abandoned", "Lost", "Shared win", "Won"]
    opponents = ["Dormouse", "Аннабель", "Dormouse", "Анна", "Émile"]
    for line, code, result, name in zip(lines, reversed(codes), results, opponents, strict=True):
        assert reverse("match", args=[code]) in line
        assert f">{result}<" in line
        assert f">{name}<" in line
        assert ">Ada<" not in line


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"result": "won"}, "shared won"),
        ({"result": "lost"}, "lost"),
        ({"result": "unfinished"}, "playing abandoned"),
        ({"game": "pig"}, "playing won"),
        ({"game": "sleep"}, "abandoned lost shared"),
        ({"game": "donkey"}, ""),
        ({"against": "people"}, "abandoned shared won"),
        ({"against": "bots"}, "playing lost shared"),
        ({"against": "bots", "result": "won"}, "shared"),
        ({"opponent": " EMILE "}, "won"),
        ({"opponent": "анна"}, "abandoned shared"),
        ({"opponent": "анн"}, "abandoned shared"),
        ({"opponent": "dÓr"}, "playing lost shared"),
        ({"opponent": "emi"}, "won"),
        ({"opponent": "Ada"}, ""),
        ({"opponent": "%"}, ""),
    ],
)
def test_filters(client, codes, query, expected):
    assert listed(client, codes, **query) == expected


def test_paging_keeps_the_filter_and_forgives_a_wrong_page(client, codes, monkeypatch):
    monkeypatch.setattr(views, "MATCHES_A_PAGE", 2)

    assert "?against=bots&amp;page=2" in client.get(reverse("history"), {"against": "bots"}).text
    assert listed(client, codes, against="bots", page=2) == "shared"
    assert listed(client, codes, page=99) == "won"
    assert listed(client, codes, page="x") == "playing abandoned"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"result": "drawn"}, "drawn is not one of the available choices"),
        ({"game": "snap"}, "snap is not one of the available choices"),
        ({"player": "Bo"}, "Enter a whole number"),
        ({"player": 10**30}, "less than or equal to"),
        ({"opponent": "a\0"}, "Null characters are not allowed"),
        ({"opponent": "a" * 49}, "at most 48 characters"),
    ],
)
def test_a_bad_filter_says_what_is_wrong(client, ada, query, message):
    assert message in client.get(reverse("history"), query).text
    assert client.get(reverse("history_export"), query).status_code == 400


def test_names_are_plain_text_on_every_page(client, ada):
    match = Match(ada, guest("<b>\"Bo'")).catch(1)

    for name, args in [("history", []), ("stats", []), ("match", [match.code])]:
        page = client.get(reverse(name, args=args)).text
        assert '<bdi translate="no">&lt;b&gt;&quot;Bo&#x27;</bdi>' in page
    assert '<b>"Bo' not in client.get(reverse("replay", args=[match.code, 1])).text


@pytest.mark.parametrize(("zone", "day"), [("Europe/Rome", "March 15"), ("UTC", "March 14")])
def test_half_past_midnight_in_rome_is_the_viewers_own_date(client, ada, zone, day):
    late = datetime(2026, 3, 14, 23, 30, tzinfo=UTC)
    rivals = accounts("Bo", "Cy")
    Match(ada, *rivals, rated=True, at=late).catch(1)  # A chart needs two.
    match = Match(ada, *rivals, rated=True, at=late).catch(0)
    client.cookies["sleep_timezone"] = zone

    for name, args in [("history", []), ("stats", []), ("match", [match.code])]:
        assert f">{day}, 2026" in client.get(reverse(name, args=args)).text
    assert f"2026-03-{day[-2:]} " in client.get(reverse("history_export")).getvalue().decode()


def test_a_guest_has_a_history_and_is_told_how_to_keep_it(client):
    cy = guest("Cy")
    match = Match(cy, "easy").catch(1)
    client.force_login(cy)

    page = client.get(reverse("history")).text

    assert match.code in page
    assert "Keep them with an account" in page


def test_empty_states_offer_a_way_on(client, ada):
    assert "Play now" in client.get(reverse("history")).text
    assert "Show all my matches" in client.get(reverse("history"), {"result": "won"}).text
    client.logout()
    assert "I have an account" in client.get(reverse("history")).text


def test_a_deleted_opponent_stays_in_the_history_without_a_name(client, ada):
    (bo,) = accounts("Bonaventura")
    Match(ada, bo, rated=True).catch(1)

    players.delete(bo)

    page = client.get(reverse("history")).text
    assert "Former player" in page
    assert ">Won<" in page
    for name in ("history", "history_export", "stats", "leaderboard"):
        assert "Bonaventura" not in client.get(reverse(name)).getvalue().decode()


def test_an_opponent_is_found_whichever_apostrophe_the_keyboard_types(client, ada):
    match = Match(ada, guest("D’Amico")).catch(1)
    assert listed(client, {match.code: "found"}, opponent="d'amico") == "found"


def test_a_line_names_the_game_and_the_place(client, ada):
    Match(ada, "easy", "easy", game="spoons").catch(1, 0)

    page = client.get(reverse("history")).text

    assert '<b class="game">Spoons' in page
    assert "Place 2 of 3" in page


def test_ann_finds_anna_too(client, ada):
    codes = {Match(ada, guest(name)).code: name for name in ("Ann", "Anna", "Bo")}

    assert listed(client, codes, opponent="Ann") == "Anna Ann"


def test_head_to_head_leads_to_one_persons_matches_and_not_their_namesakes(client, ada):
    anna, namesake = guest("Anna"), guest("Anna")
    codes = {Match(ada, each).catch(0).code: str(each.pk) for each in (anna, namesake)}

    assert f'href="/history/?player={anna.pk}"' in client.get(reverse("stats")).text
    assert listed(client, codes, player=anna.pk) == str(anna.pk)
    assert "Only your matches with <bdi" in client.get("/history/", {"player": anna.pk}).text


def test_asking_for_a_stranger_does_not_tell_their_name(client, ada):
    stranger = guest("Zebedee")
    Match(stranger, "easy").catch(0)

    assert "Zebedee" not in client.get(reverse("history"), {"player": stranger.pk}).text
