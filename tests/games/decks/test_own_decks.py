"""A player's own decks: saving them, their pages, and what becomes of them."""

import json
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import moderation, players
from accounts.guests import create_guest
from accounts.limits import Limit
from accounts.models import NameReport, Player
from accounts.refusals import Declined
from games import tables
from games.decks import library, saving
from games.decks.contents import Row, checked_sets
from games.decks.models import OwnDeck, Version
from games.records import cleanup

pytestmark = pytest.mark.django_db

ROWS = [[f"word {number}", f"parola {number}"] for number in range(6)]
MARKUP = "</script><img src=x onerror=alert(1)>"


def sets_of(rows):
    return checked_sets(Row(number, fronts) for number, fronts in enumerate(rows, start=1))


def make(owner, rows=ROWS, name="Words"):
    return saving.create(owner, name, sets_of(rows), "")


def save_grid(client, path, rows=ROWS, name="Words", labelled=False):
    grid = {"name": name, "rows": rows, "labelled": labelled}
    return client.post(path, grid, content_type="application/json").json()


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


@pytest.fixture
def ada():
    cache.clear()
    return create_guest("Ada", "")


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        (ROWS[:5], "has 5"),
        ([[str(number)] for number in range(101)], "has 101"),
        ([*ROWS, ["new", "word  1 "]], "row 2 and in row 7"),
        ([*ROWS, ["caffè"], ["caffe\u0300"]], "row 7 and in row 8"),
        ([*ROWS, ["x" * 41]], "Row 7: .* too long"),
        ([*ROWS, list("abcdefghijklm")], "Row 7: .* has 13"),
        ([*ROWS, []], "Row 7: .* has 0"),
        ([*ROWS, ["\u200b"]], "Row 7: .* empty"),
        ([*ROWS, ["a\0"]], "Row 7: .* cannot be shown"),
    ],
)
def test_a_refusal_names_its_cause(rows, named):
    with pytest.raises(Declined, match=named):
        sets_of(rows)


def test_text_is_kept_as_written_and_a_repeat_once():
    written = ["007", "=3+4", "0,5", "A", "a", "كلب", "می\u200cروم", "👩\u200d🚀", "🍎" * 40, "x²"]
    last = sets_of([*ROWS, [*written, "007"]])[-1]
    assert (last.label, [front.text for front in last.fronts]) == ("007", written)


@pytest.mark.both_databases
def test_only_a_change_makes_a_version_and_the_old_one_stays(ada, client):
    deck = make(ada)
    saving.change(deck, " Words ", sets_of(ROWS), "")
    assert deck.versions.count() == 1
    saving.change(deck, "Words", sets_of([*ROWS, ["cat"]]), "")

    path = f"/api/v1/decks/{deck.code}"
    newest, first = client.get(path).json(), client.get(path, {"version": 1}).json()
    assert [(each["version"], len(each["sets"])) for each in (newest, first)] == [(2, 7), (1, 6)]
    for version, status in ((3, 404), (10**15, 404), (0, 400), ("x", 400)):
        assert client.get(path, {"version": version}).status_code == status
    assert client.get("/api/v1/decks/a%00").status_code == 404


def test_a_browser_s_copy_ends_with_the_deck_and_follows_the_language(ada, client):
    deck = make(ada)
    first = client.get(path := f"/api/v1/decks/{deck.code}")
    assert "no-cache" in first["Cache-Control"]
    kept = {"If-None-Match": first["ETag"]}
    assert client.get(path, headers=kept).status_code == 304
    saving.delete(deck)
    assert client.get(path, headers=kept).status_code == 404

    english = client.get("/api/v1/decks/fractions")
    asked = {"If-None-Match": english["ETag"], "Accept-Language": "it"}
    assert b'"0,5"' in client.get("/api/v1/decks/fractions", headers=asked).content


def test_what_a_player_can_store_has_limits(ada, monkeypatch):
    monkeypatch.setattr(saving, "MAX_DECKS", 2)
    monkeypatch.setattr(saving, "GUEST_BYTES", 3 * saving.LEAST_VERSION_BYTES)
    first, second = make(ada), make(ada)
    with pytest.raises(Declined, match="2 decks"):
        make(ada)
    saving.change(first, "Second name", sets_of(ROWS), "")
    with pytest.raises(Declined, match="room"):
        saving.change(first, "Third name", sets_of(ROWS), "")
    assert OwnDeck.objects.get(pk=first.pk).name == "Second name"
    saving.delete(second)
    saving.change(first, "Third name", sets_of(ROWS), "")
    assert library.find(first.code).version == 3


def test_a_rate_limit_is_told_on_the_page(ada, monkeypatch):
    monkeypatch.setattr(saving, "SAVES_BY_PLAYER", Limit("test-saves", 1, 60, "Wait."))
    client = browser_of(ada)
    assert "next" in save_grid(client, "/decks/new/")
    assert save_grid(client, "/decks/new/") == {"problem": "Wait."}


def test_a_newcomer_saves_a_grid_and_becomes_a_guest_only_then(client):
    refused = save_grid(client, "/decks/new/", [[], *ROWS, ["", ""], ["word 0"]])
    assert "row 2 and in row 9" in refused["problem"]
    assert not Player.objects.exists()

    saved = save_grid(client, "/decks/new/", [[*row, ""] for row in ROWS], "", labelled=True)
    deck = library.find(Player.objects.get().decks.get().code)
    assert saved == {"next": f"/decks/{deck.code}/"}
    assert (deck.name, deck.learning) == ("word 0, word 1, word 2…", False)
    assert client.get(f"{saved['next']}edit/").context["grid"]["rows"] == ROWS


def test_the_page_shows_a_list_that_is_no_deck_yet(client):
    text = f"Term,Definition\ndog,cane\n{'x' * 41},long\nhound,cane"
    answer = client.post("/decks/read/", text, content_type="application/octet-stream").json()
    assert answer["rows"] == [["dog", "cane"], ["hound", "cane"]]
    assert [each["row"] for each in answer["left_out"]] == [1, 3]


def test_a_stranger_can_copy_a_deck_and_change_nothing(ada, client):
    deck = make(ada)
    page = deck.get_absolute_url()
    for stranger in (client, browser_of(create_guest("Bea", ""))):
        assert deck.code not in stranger.get("/decks/").text + stranger.get("/api/v1/decks").text
        assert stranger.get(f"{page}edit/", follow=True).context["grid"]["rows"] == ROWS
        assert save_grid(stranger, f"{page}edit/", name="Mine")["save_as_new"]
        stranger.post(f"{page}delete/")
    assert (library.find(deck.code).name, Version.objects.count()) == ("Words", 1)
    assert deck.code in browser_of(ada).get("/decks/").text


def test_a_front_stays_text_on_every_page(ada):
    deck, client = make(ada, [*ROWS, [MARKUP]], MARKUP), browser_of(ada)
    for path in ("/decks/", *(f"/decks/{deck.code}/{end}" for end in ("", "edit/", "delete/"))):
        page = client.get(path).text
        assert "onerror" in page
        assert "<img src=x" not in page
        assert '<meta name="robots" content="noindex">' in page


def test_an_operator_deletes_a_reported_deck_and_its_text_is_gone(ada, client):
    deck = make(ada, name="Rude")
    for _again in range(2):
        client.post(f"/decks/{deck.code}/report/")
    report = NameReport.objects.get(player=ada, kind="deck")
    moderation.reset_name(ada)
    assert NameReport.objects.filter(closed_at=None).exists()

    operator = browser_of(Player.objects.create_superuser("Olga"))
    reports = reverse("admin:accounts_namereport_changelist")
    assert f'href="/decks/{deck.code}/"' in operator.get(reports).text
    chosen = {"action": "delete_decks", "_selected_action": report.pk}
    assert "Rude" not in operator.post(reports, chosen, follow=True).text
    assert "Rude" not in operator.get(reverse("admin:index")).text
    assert not Version.objects.exists()
    assert not NameReport.objects.filter(closed_at=None).exists()


def test_a_banned_player_s_deck_is_hidden(ada):
    deck = make(ada)
    moderation.ban(ada)
    assert library.find(deck.code) is None


@pytest.mark.both_databases
def test_decks_follow_their_owner(runtime, ada):
    deck, idle = make(ada), create_guest("Idle", "")
    cleanup.expire(timezone.now() + timedelta(days=30))
    assert list(Player.objects.filter(pk__in=[ada.pk, idle.pk])) == [ada]
    assert players.belongings(ada) == ["1 deck"]

    account = Player.objects.create_user("Grace")
    players.merge(ada, account)
    download = browser_of(account).get(reverse("account_download"))
    [exported] = json.loads(b"".join(download.streaming_content))["decks"]
    assert (exported["code"], exported["versions"][0]["sets"][0]["fronts"]) == (deck.code, ROWS[0])

    Client().post(f"/decks/{deck.code}/report/")
    players.delete(account)
    assert (Version.objects.count(), NameReport.objects.count()) == (0, 0)


def test_only_a_built_in_deck_can_be_used_at_a_public_table(ada):
    code = make(ada).code
    assert library.for_table(code, public=False) == (code, 1, (2,) * 6)
    assert library.for_table("animals", public=True).code == "animals"
    for refused, public in ((code, True), ("nothing", False)):
        with pytest.raises(Declined) as declined:
            library.for_table(refused, public=public)
        assert declined.value.code == "invalid"


def test_practising_deals_at_once_with_the_deck(runtime, ada, client):
    deck = make(ada)
    code = client.post(f"/decks/{deck.code}/practise/").url.split("/")[2]
    table = tables.look(code)
    assert (table.in_play, table.setup.deck.code, table.setup.ending) == (True, deck.code, "fours")
