"""Static files and translations, built into the data folder whenever their sources change.

Each version has a folder and a URL prefix of its own. So browsers may keep every file for good,
ES modules that import each other included, and still see an upgrade at once.
"""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

LIBRARIES_WITH_STATIC_FILES = ("django", "django-htmx")
VERSIONS_KEPT = 3  # Another checkout may be serving from the same data folder.


def fingerprint(*folders: Path) -> str:
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES_WITH_STATIC_FILES)).encode())
    for folder in folders:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0")
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


def build() -> None:
    folder: Path = settings.ASSETS_DIR
    finished = folder / "finished"
    if not finished.exists():
        call_command("collectstatic", clear=folder.exists(), interactive=False, verbosity=0)
        compile_translations(settings.SOURCES_DIR / "locale", folder / "locale")
    finished.touch()
    by_last_use = sorted(folder.parent.glob("*/finished"), key=lambda path: path.stat().st_mtime)
    for old in by_last_use[:-VERSIONS_KEPT]:
        old.unlink()
        shutil.rmtree(old.parent, ignore_errors=True)


def compile_translations(sources: Path, target: Path) -> None:
    # Imported here, because most starts have nothing to compile.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for source in sources.glob("*/LC_MESSAGES/*.po"):
        compiled = target / source.relative_to(sources).with_suffix(".mo")
        compiled.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as po, compiled.open("wb") as mo:
            write_mo(mo, read_po(po))
