import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from accounts import players
from games.rules.passing.turns import deal
from tests.web.matches import OPENS, Match, accounts

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return Match(*accounts("Ada", "Bo", "Cy"), limit=3).round(640, OPENS, 312, passes=7)


def words(client, name, *args):
    return " ".join(strip_tags(client.get(reverse(name, args=args)).text).split())


def test_anyone_with_the_code_sees_each_round(client, match):
    dealer = match.table.seat(match.table.cards.dealer).name

    text = words(client, "match", match.code.lower())

    assert f"Dealer: {dealer} 7 passes Bo Opened the race Cy 312 ms Ada Caught 640 ms" in text
    assert "In play" in text


def test_the_standings_name_the_winners(client, match):
    match.catch(1, 0, 0)

    assert "Cy Winner 0 Bo 1 Ada 3" in words(client, "match", match.code)


def test_a_race_without_opener_or_callers_is_explained(client, match):
    match.round(None, None, 500, passes=200)

    text = words(client, "match", match.code)

    assert "the race opened by itself" in text
    assert "caught by lot" in text
    assert "is caught by lot." in words(client, "replay", match.code, 2)


def test_a_deleted_player_leaves_the_record_whole(client, match):
    players.delete(match.players[1])

    assert "Former player Opened the race Cy 312 ms" in words(client, "match", match.code)
    assert "Former player has four of a kind" in words(client, "replay", match.code, 1)


def test_a_lobby_leads_to_its_table(client):
    lobby = Match(*accounts("Ada"), "easy", start=False)

    assert client.get(reverse("match", args=[lobby.code])).url == f"/t/{lobby.code}/"


def test_an_unknown_code_or_round_is_not_found(client, match):
    assert client.get(reverse("match", args=["NOSUCH"])).status_code == 404
    for number in (0, 2, 10**30):
        assert client.get(reverse("replay", args=[match.code, number])).status_code == 404


def test_a_replay_runs_from_the_deal_to_the_hands_that_the_table_saw(client, match):
    cards = match.table.cards
    match.round(OPENS, 500, 400)
    client.force_login(match.players[2])

    context = client.get(reverse("replay", args=[match.code, 1])).context

    frames, views = context["frames"], [frame["view"] for frame in context["frames"]]
    assert frames[0]["hands"] == deal(1, cards.dealer, 3, cards.seed).hands
    assert frames[-1]["hands"] == cards.hands
    assert [view["passes"] for view in views] == [*range(8), 7, 7, 7, 7]
    assert [view["called"] for view in views[8:]] == [[1], [1, 2], [1, 2, 0], [1, 2, 0]]
    assert [[seat["caught"] for seat in view["seats"]] for view in views[-2:]] == [
        [0, 0, 0],
        [1, 0, 0],
    ]
    assert {view["you"] for view in views} == {2}
    assert list(map(strip_tags, context["captions"][-3:])) == [
        "Cy calls in 312 ms.",
        "Ada calls in 640 ms.",
        "Ada is caught.",
    ]


def test_nothing_of_a_round_in_play_can_be_replayed_or_exported(client, match):
    live = match.deal().record().table.cards
    client.force_login(match.players[0])

    assert client.get(reverse("replay", args=[match.code, live.number])).status_code == 404
    for name, *args in [("match", match.code), ("replay", match.code, 1), ("history_export",)]:
        page = client.get(reverse(name, args=args)).text
        assert live.seed not in page
        assert "Round 2" not in page
        assert not [hand for hand in live.hands if '", "'.join(hand) in page]
