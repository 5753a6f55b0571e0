"""Static files and translations, as browsers get them."""

import gettext
import os
import re

from config import assets
from config.static_storage import without_comments
from tests.config.client import Visitor

CATALOG = """
msgid "Pass"
msgstr "Passa"

#, fuzzy
msgid "Dealer"
msgstr "Tallone"
"""


def test_static_files_are_compressed_and_kept_for_a_year(site):
    visitor = Visitor(site.url)
    address = re.search(r'"(/static/\w{12}/[^"]+\.css)"', visitor.get("/").text)[1]
    headers = visitor.get(address).headers
    assert headers["Content-Encoding"] == "gzip"
    assert "max-age=31536000" in headers["Cache-Control"]


def test_the_fingerprint_follows_names_and_contents_but_not_dates(tmp_path):
    module = tmp_path / "module.js"
    module.write_text("one")
    original = assets.fingerprint(tmp_path)
    os.utime(module, (0, 0))
    assert assets.fingerprint(tmp_path) == original
    module.write_text("two")
    edited = assets.fingerprint(tmp_path)
    module.rename(tmp_path / "renamed.js")
    assert len({original, edited, assets.fingerprint(tmp_path)}) == 3


def test_a_version_is_built_once_and_the_oldest_are_removed(settings, tmp_path):
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.ASSETS_DIR = tmp_path / "new"
    settings.STATIC_ROOT = tmp_path / "new" / "static"
    for age, name in enumerate(["oldest", "older", "old"]):
        (tmp_path / name).mkdir()
        (tmp_path / name / "finished").touch()
        os.utime(tmp_path / name / "finished", (age, age))
    assets.build()
    built = settings.STATIC_ROOT / "css" / "site.css.gz"
    built.unlink()
    assets.build()
    assert not built.exists()
    assert {folder.name for folder in tmp_path.iterdir()} == {"new", "old", "older"}


def test_translations_are_compiled_without_the_fuzzy_ones(tmp_path):
    source = tmp_path / "source" / "it" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)
    source.write_text(CATALOG)
    assets.compile_translations(tmp_path / "source", tmp_path / "built")
    italian = gettext.translation("django", tmp_path / "built", ["it"])
    assert [italian.gettext("Pass"), italian.gettext("Dealer")] == ["Passa", "Dealer"]


def test_comments_are_left_out_where_they_have_their_lines_to_themselves():
    kept = b'/** @type {A} */ (a).b("// c"); /* d */\n'
    source = b"/**\n * Why.\n */\n" + kept + b"  // Because.\ne();\n"
    assert without_comments(source) == b"\n\n\n" + kept + b"\ne();\n"
