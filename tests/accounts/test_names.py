import unicodedata

import pytest
from django.core.exceptions import ValidationError
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accounts.likeness import fold, skeleton
from accounts.names import clean_name

HONEST_NAMES = {
    "inner spaces": "Mary Jane O'Neil",
    "one letter": "X",
    "24 code points": "🐷" * 24,
    "markup": '<b>"=1+1"</b>',
    "vietnamese": "Nguyễn Thị Ngọc Ánh",
    "arabic": "مُحَمَّد",
    "persian non-joiner": "علی\u200cرضا",
    "pointed hebrew": "שָׁלוֹם",
    "hindi": "लक्ष्मी",
    "sinhala joiner": "ශ්\u200dරී",
    "malayalam ending in a joiner": "മോഹന്\u200d",
    "24 letters that normalising would split": "\u095b" * 24,
    "thai": "น้ำผึ้ง",
    "tibetan": "བསྒྲུབས",
    "korean": "김민준",
    "japanese": "山田 太郎",
    "family emoji": "👨\u200d👩\u200d👧\u200d👦",
    "rainbow flag": "🏳\ufe0f\u200d🌈",
    "flag of italy": "🇮🇹",
    "flag of wales": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "keycap": "1\ufe0f\u20e3",
    "recent emoji": "\U0001fae9",
}


def refusal(raw):
    with pytest.raises(ValidationError) as raised:
        clean_name(raw)
    return raised.value.code


@pytest.mark.parametrize("name", HONEST_NAMES.values(), ids=HONEST_NAMES)
def test_an_honest_name_is_kept_as_it_is(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("  Anna \n", "Anna"),
        ("Anna \u00a0 Maria\u3000Rossi", "Anna Maria Rossi"),
        ("Jose\u0301", "José"),
        (f" {'x' * 24} ", "x" * 24),
        ("\u202eAnna\u202c", "Anna"),
        ("\u2067An\u200fna\u2069\u061c", "Anna"),
        ("\ufeffAn\u200b\u00adna\u3164", "Anna"),
        ("\u200d Anna \u200c", "Anna"),
        ("Anna\U000e0061\U000e007f\uffff", "Anna"),
    ],
)
def test_spare_spaces_direction_overrides_and_invisible_characters_are_removed(raw, name):
    assert clean_name(raw) == name


@pytest.mark.parametrize(
    "raw", ["", "   ", "\u200b", "\u200d\u200c", "\u3164", "\u2800", "\u202e", "\u0301", "\ufe0f"]
)
def test_a_name_with_nothing_visible_is_refused(raw):
    assert refusal(raw) == "nothing_visible"


@pytest.mark.parametrize("character", "\0\t\n\r\x1b\x7f\x85\u2028\ud800", ids=ascii)
def test_control_characters_and_lone_surrogates_are_refused(character):
    assert refusal(f"An{character}na") == "control"


@pytest.mark.parametrize("raw", ["x" * 25, "🐷" * 25, "\u200b" * 100_000 + "x"], ids=len)
def test_a_long_name_is_refused(raw):
    assert refusal(raw) == "too_long"


@pytest.mark.parametrize(
    "raw", ["a" + "\u0301" * 5, "ก" + "\u0e49" * 12, "a" + "\u0301\u200d" * 5, "a" + "\u20dd" * 5]
)
def test_a_tower_of_accents_is_refused(raw):
    assert refusal(raw) == "stacked"


AWKWARD = (
    "aAIıİß \u0301\u0345\u200d\u200b\u202e\ufe0f\u3164\u095b\ufdfa\ud800\0🏴\U000e0067\U000e007f"
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=12))
@example("İ\u0307")
def test_any_text_is_refused_or_becomes_a_settled_name(raw):
    try:
        name = clean_name(raw)
    except ValidationError:
        return
    assert clean_name(name) == name
    assert 1 <= len(name) <= 24
    assert not {"Cc", "Cs"} & set(map(unicodedata.category, name))
    assert fold(fold(name)) == fold(name) != ""
    assert skeleton(name)
