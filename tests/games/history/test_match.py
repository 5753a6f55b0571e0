import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from accounts import players
from games.rules.passing.turns import Turns
from tests.games.matches import OPENS, Match, accounts

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return Match(*accounts("Ada", "Bo", "Cy"), limit=3).round(640, OPENS, 312, passes=7)


def words(client, name, *args):
    return " ".join(strip_tags(client.get(reverse(name, args=args)).text).split())


def test_anyone_with_the_code_sees_each_round(client, match):
    dealer = match.table.seat(match.table.cards.dealer).name

    text = words(client, "match", match.code.lower())

    assert f"Dealer: {dealer} 7 passes Ada was the last to fall asleep." in text
    assert "Bo First with four Cy 0.312 s Ada Caught 0.64 s" in text
    assert "In play" in text


def test_the_standings_name_the_winners(client, match):
    match.catch(1, 0, 0)

    assert "1 Cy Winner 0 2 Bo 1 3 Ada 3" in words(client, "match", match.code)


def test_a_race_without_opener_or_callers_is_explained(client, match):
    match.round(None, None, 500, passes=200)

    text = words(client, "match", match.code)

    assert "the race began by itself" in text
    assert "caught by lot" in text
    assert "is caught by lot." in words(client, "replay", match.code, 2)


def test_a_deleted_player_leaves_the_record_whole(client, match):
    players.delete(match.players[1])

    assert "Former player First with four Cy 0.312 s" in words(client, "match", match.code)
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
    assert frames[0]["hands"] == Turns().deal(1, cards.dealer, 3, cards.seed).hands
    assert frames[-1]["hands"] == cards.hands
    assert [view["passes"] for view in views] == [*range(8), 7, 7, 7, 7]
    assert [view["called"] for view in views[8:]] == [[1], [1, 2], [1, 2, 0], [1, 2, 0]]
    assert [[seat["caught"] for seat in view["seats"]] for view in views[-2:]] == [
        [0, 0, 0],
        [1, 0, 0],
    ]
    assert {view["you"] for view in views} == {2}
    assert list(map(strip_tags, context["captions"][-3:])) == [
        "Cy falls asleep after 0.312 s.",
        "Ada falls asleep after 0.64 s.",
        "Ada is caught.",
    ]


def test_nothing_of_a_round_in_play_can_be_replayed_or_exported(client, match):
    live = match.deal().record().table.cards
    client.force_login(match.players[0])

    assert client.get(reverse("replay", args=[match.code, live.number])).status_code == 404
    for name, *args in [("match", match.code), ("replay", match.code, 1), ("history_export",)]:
        page = client.get(reverse(name, args=args)).getvalue().decode()
        assert live.seed not in page
        assert "Round 2" not in page
        assert not [hand for hand in live.hands if '", "'.join(hand) in page]


def test_a_knockout_shows_who_went_out_when_and_why(client):
    match = Match(*accounts("Ada", "Bo", "Cy", "Di"), game="spoons").false_call(1)
    assert "1 Di 0 4 Bo Out 1" in words(client, "match", match.code)
    match.round(None, None, OPENS, 800).catch(3)

    text = words(client, "match", match.code)

    assert "Spoons Match" in text
    assert "1 Cy Winner 0 2 Di 1 3 Ada 1 4 Bo 1" in text
    first, second, final = text.split("Replay Dealer")[1:]
    assert "Bo went too soon, without four of a kind. Bo is out, in place 4." in first
    assert "Bo Caught Too soon" in first
    assert "by itself" not in first
    assert "Ada was left without a spoon. Ada is out, in place 3." in second
    assert "Bo" not in second
    assert "With two playing, the first four of a kind wins, so Di was caught." in final
    assert "Not in time" not in first + final


def test_house_rules_points_and_head_starts_are_shown(client):
    three = accounts("Ada", "Bo", "Cy")
    match = Match(*three, game="donkey", ending="points", limit=3, head_starts=[0, 0, 500])
    match.round(OPENS, 400, 800)

    text = words(client, "match", match.code)

    assert "Donkey, with house rules" in text
    assert "The most points after 3 rounds wins" in text
    assert "Points 1 Ada 1 1 Cy 0.5 s head start 1 3 Bo 0" in text
    assert "With head starts counted, Bo was the slowest." in text
    assert "Cy 0.5 s head start 0.8 s Bo Caught 0.4 s" in text


def test_the_standings_are_the_stored_places(client, match):
    match.catch(0, 0).game.seats.filter(number=1).update(place=2, won=False)

    assert "1 Cy Winner 0 2 Bo 0 3 Ada 3" in words(client, "match", match.code)


def test_times_have_the_languages_decimal_sign(client, match):
    client.cookies["sleep_language"] = "it"

    assert "0,312 s" in words(client, "match", match.code)
