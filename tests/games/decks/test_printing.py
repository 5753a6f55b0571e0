import pytest
from django.urls import reverse

from games.decks import built_in, library
from games.decks.contents import Deck, Front, Set
from games.decks.printing import four_cards


@pytest.mark.parametrize(
    ("fronts", "printed"),
    [("a", "aaaa"), ("ab", "abab"), ("abc", "abca"), ("abcd", "abcd"), ("abcdef", "abcd")],
)
def test_a_set_is_printed_as_the_four_cards_of_a_deal(fronts, printed):
    cards = four_cards(Set("a", tuple(map(Front, fronts))), 0)
    assert "".join(card.text for card in cards) == printed


def test_every_kind_of_front_is_somewhere_in_the_pack():
    sets = built_in.make("fractions").sets
    rows = [map(each.fronts.index, four_cards(each, number)) for number, each in enumerate(sets)]
    assert {place for row in rows for place in row} == set(range(5))


@pytest.mark.django_db
def test_a_front_stays_text_in_print(client, monkeypatch):
    text = '"><script>x</script>'
    deck = Deck("own", 1, text, (Set(text, (Front(text),)),))
    monkeypatch.setattr(library, "find", lambda _code, version: deck)
    page = client.get(reverse("deck_print", args=["own"])).text
    assert "<script>x" not in page
    assert page.count('dir="auto">&quot;&gt;&lt;script&gt;x&lt;/script&gt;</bdi>') == 4


@pytest.mark.django_db
def test_a_deck_that_is_gone_cannot_be_printed(client):
    assert client.get("/decks/animals/print/").status_code == 200
    assert client.get("/decks/gone/print/").status_code == 404
