"""Every front of the built-in decks is read here as a pupil would, from its text or its drawing."""

import hashlib
import math
import operator
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.utils import translation

from games.decks import built_in
from games.decks.contents import MAX_TEXT_LENGTH, Front
from harness.processes import ROOT

SVG = "{http://www.w3.org/2000/svg}"
LANGUAGES = [code for code, _name in settings.LANGUAGES]

# A new language adds its own row to each of these.
NUMBERS = {
    "en": "one two three four five six seven eight nine ten eleven",
    "it": "un[oa] due tre quattro cinque sei sette otto nove dieci undici",
    "de": "eins? zwei drei vier fünf sechs sieben acht neun zehn elf",
    "es": "un[oa] dos tres cuatro cinco seis siete ocho nueve diez once",
    "fr": "une? deux trois quatre cinq six sept huit neuf dix onze",
    "pt": "uma? (?:dois|duas) três quatro cinco seis sete oito nove dez onze",
}
MINUTES_FROM_THE_HOUR = {
    "en": {"{} o'clock": 0, "quarter past {}": 15, "half past {}": 30, "quarter to {}": -15},
    "it": {
        "l[e’] ?{}": 0,
        "le {} e un quarto": 15,
        "le {} e mezza": 30,
        "le {} meno un quarto": -15,
    },
    "de": {"{} Uhr": 0, "Viertel nach {}": 15, "halb {}": -30, "Viertel vor {}": -15},
    "es": {"las? {}": 0, "las {} y cuarto": 15, "las {} y media": 30, "las {} menos cuarto": -15},
    "fr": {
        "{} heures?": 0,
        "{} heures et quart": 15,
        "{} heures et demie": 30,
        "{} heures moins le quart": -15,
    },
    "pt": {"{} horas?": 0, "{} e quinze": 15, "{} e meia": 30, "quinze para as {}": -15},
}
DECIMAL_MARK = {"en": ".", "it": ",", "de": ",", "es": ",", "fr": ",", "pt": ","}

OPERATIONS = {
    "+": operator.add,
    "\N{MINUS SIGN}": operator.sub,
    "\N{MULTIPLICATION SIGN}": operator.mul,
    "÷": operator.truediv,
}


def make(code, language="en"):
    with translation.override(language):
        return built_in.make(code)


def symbol(picture):
    file, name = picture.split("#")
    drawings = ElementTree.parse(ROOT / "static/decks/pictures" / file)
    (found,) = drawings.findall(f"{SVG}symbol[@id='{name}']")
    return found


def numbers_in(text):
    return [Fraction(number) for number in re.findall(r"-?[\d.]+", text)]


def number_words(language):
    return enumerate(NUMBERS[language].split(), 1)


def read_count(front, language):
    if front.picture:
        dots = {
            (dot.get("cx"), dot.get("cy")) for dot in symbol(front.picture).iter(f"{SVG}circle")
        }
        assert numbers_in(front.text) == [len(dots)]
        return len(dots)
    if front.text.isdigit():
        return int(front.text)
    (number,) = (n for n, word in number_words(language) if re.fullmatch(word, front.text))
    return number


def read_sum(front, _language):
    if front.text.isdigit():
        return int(front.text)
    left, sign, right = front.text.split()
    return OPERATIONS[sign](Fraction(left), Fraction(right))


def size_of(part):
    """The area of a rectangle, or the angle of a slice."""
    if part.tag == f"{SVG}rect":
        return int(part.get("width")) * int(part.get("height"))
    _, _, x1, y1, *_, x2, y2 = numbers_in(part.get("d"))
    return round(math.degrees(math.atan2(y2, x2) - math.atan2(y1, x1))) % 360


def read_fraction(front, language):
    if front.picture:
        parts = list(symbol(front.picture))
        shaded = [part for part in parts if part.get("fill")]
        assert len(set(map(size_of, parts))) == 1
        assert numbers_in(front.text) == [len(shaded), len(parts)]
        return Fraction(len(shaded), len(parts))
    mark = DECIMAL_MARK[language]
    assert set(front.text) & {".", ","} <= {mark}
    number = Fraction(front.text.replace(mark, ".").removesuffix("%").strip())
    return number / 100 if front.text.endswith("%") else number


def read_time(front, language):
    """In minutes after 12."""
    if front.picture:
        turned = {
            hand.get("href"): numbers_in(hand.get("transform"))[0]
            for hand in symbol(front.picture).findall("*[@transform]")
        }
        short, long = turned["#hour-hand"] / 30, turned["#minute-hand"] / 30
        assert short % 1 == long / 12
        said = [*sorted({math.floor(short), math.ceil(short)}), long or 12]
        assert numbers_in(front.text) == said
        return short * 60
    if ":" in front.text:
        hour, minute = numbers_in(front.text)
        return hour % 12 * 60 + minute
    (time,) = (
        hour * 60 + minutes
        for hour, word in number_words(language)
        for phrase, minutes in MINUTES_FROM_THE_HOUR[language].items()
        if re.fullmatch(phrase.format(word), front.text)
    )
    return time


READERS = {
    "counting": read_count,
    "sums": read_sum,
    "times": read_sum,
    "fractions": read_fraction,
    "clocks": read_time,
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("code", READERS)
def test_every_front_is_worth_its_sets_label_and_no_other(code, language):
    deck, read = make(code, language), READERS[code]
    values = [read(Front(each.label), language) for each in deck.sets]
    assert len(set(values)) == len(values)
    for each, value in zip(deck.sets, values, strict=True):
        assert len(each.fronts) >= 4
        assert {front: read(front, language) for front in each.fronts} == dict.fromkeys(
            each.fronts, value
        )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("code", built_in.CODES)
def test_a_deck_seats_eight_and_no_two_fronts_sound_alike(code, language):
    deck = make(code, language)
    texts = [front.text for each in deck.sets for front in each.fronts]
    assert len(deck.sets) > 8
    assert len(set(texts)) == len(texts)
    assert max(map(len, texts)) <= MAX_TEXT_LENGTH
    assert deck.learning == (code != "animals")


def test_each_animal_is_drawn_and_named():
    sets = make("animals").sets
    assert len(sets) >= 13
    for each in sets:
        (front,) = each.fronts
        assert symbol(front.picture).get("id") == front.text == each.label


def test_sums_stay_within_twenty():
    fronts = [front for each in make("sums").sets for front in each.fronts]
    assert all(1 <= number <= 20 for front in fronts for number in numbers_in(front.text))


def shape(deck):
    """What each card is, without what a language may change: its words and its marks."""
    fronts = [
        [front.picture or re.sub(r"[^\d/:+\u2212\u00d7÷]", "", front.text) for front in each.fronts]
        for each in deck.sets
    ]
    return hashlib.sha256(repr(fronts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("language", LANGUAGES)
def test_version_one_never_changes_because_recorded_matches_point_into_it(language):
    decks = [make(code, language) for code in built_in.CODES]
    assert {deck.code: (deck.version, len(deck.sets), shape(deck)) for deck in decks} == {
        "animals": (1, 16, "3fd6be463ee1"),
        "counting": (1, 10, "f2f04efee0bd"),
        "sums": (1, 17, "7b2d8475c17c"),
        "times": (1, 26, "a61d19214fbf"),
        "fractions": (1, 13, "dd5325f8ec91"),
        "clocks": (1, 14, "f0f7569a4fc1"),
    }
