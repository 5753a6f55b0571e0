"""Every message in the source is translated, with its placeholders."""

import re

import pytest
from babel.messages.pofile import read_po
from django.conf import settings

from harness.processes import ROOT, require
from tests.support.messages import DOMAINS, extract

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd]|\{\w+\}")
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]

pytestmark = [
    pytest.mark.parametrize("language", LANGUAGES),
    pytest.mark.parametrize("domain", DOMAINS),
]


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    require("xgettext", install="GNU gettext")
    return extract(tmp_path_factory.mktemp("messages"))


def messages(locale, language, domain):
    with (locale / language / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(PLACEHOLDER.findall(text))


def test_the_catalog_has_exactly_the_messages_of_the_source(extracted, language, domain):
    in_source, in_catalog = (
        {(message.context, message.id) for message in messages(locale, language, domain)}
        for locale in (extracted, ROOT / "locale")
    )
    assert in_source
    assert in_catalog == in_source, "Run scripts/messages"


def test_no_message_is_untranslated_or_fuzzy(language, domain):
    catalog = messages(ROOT / "locale", language, domain)
    assert [m.id for m in catalog if m.fuzzy or not all(forms(m.string))] == []


def test_translations_keep_their_placeholders(language, domain):
    for message in messages(ROOT / "locale", language, domain):
        source, translated = forms(message.id), forms(message.string)
        # A singular may spell its number out.
        assert placeholders(translated[0]) <= placeholders(" ".join(source)), message.id
        assert placeholders(translated[-1]) == placeholders(source[-1]), message.id
