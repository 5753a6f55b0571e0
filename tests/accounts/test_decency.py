"""The list of words that strangers are not shown."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts import decency
from config import environment

ORDINARY = [
    "Scunthorpe", "Dickens", "Cassandra", "Dick", "Van Dyke", "Hancock", "Matsushita", "Assunta",
    "Negroni", "Montenegro", "Figaro", "Pacifica", "Cazzaniga", "Nigel", "Titus", "Phúc", "Dio",
    "Ada 88", "ليلى", "Саша", "🐷", "",
]  # fmt: skip
RUDE = [
    "shit", "Big SHIT", "shit99", "x_shit_x", "ｓｈｉｔ", "shìt", "sh\u200dit", "Stronzo!",
    "porco  Dio", "\u0455hit", "\u0412I\u0422\u0421\u041d", "𝐦𝐞𝐫𝐝𝐚",
]  # fmt: skip


def test_ordinary_names_pass_and_so_do_the_covers():
    assert [name for name in (*ORDINARY, *decency.STARS) if not decency.is_fit(name)] == []


def test_a_listed_word_fails_however_it_is_typed():
    assert list(filter(decency.is_fit, RUDE)) == []


def test_the_operator_adds_words_and_phrases(settings, monkeypatch):
    monkeypatch.setenv("SLEEP_BLOCKED_WORDS", " Bróccoli, old  boot,")
    settings.SLEEP_BLOCKED_WORDS = environment.words("SLEEP_BLOCKED_WORDS")
    names = ["BROCCOLI 2", "An Old Boot", "shit", "Boot", "Broccolini"]
    assert list(filter(decency.is_fit, names)) == ["Boot", "Broccolini"]


def test_an_entry_that_could_never_match_is_refused(monkeypatch):
    monkeypatch.setenv("SLEEP_BLOCKED_WORDS", "boot,***")
    with pytest.raises(ImproperlyConfigured, match=r"SLEEP_BLOCKED_WORDS.*\*\*\*"):
        environment.words("SLEEP_BLOCKED_WORDS")
