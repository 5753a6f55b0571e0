"""Keep a small site made by this version in releases/, for all later versions to open.

Run once a release: `python -m tests.config.keep_release`.
"""

import asyncio
import json
import re
import shutil
import tempfile
from pathlib import Path

from config import VERSION
from harness.processes import ROOT
from harness.server import Server, manage
from tests.config import kept_site, live_data, snapshot

RELEASES = Path(__file__).parent / "releases"
MAY_BE_EMPTY = {"accounts_player_groups", "accounts_player_user_permissions", "gatherings_visit"}


def keep(folder, version):
    site = {"SLEEP_DATA_DIR": folder / "data", "SLEEP_SECRET_KEY": kept_site.SECRET_KEY}
    manage("migrate", **site)
    printed = manage("demo", "--matches=8", "--seed=1", **site)
    name, password = re.search(r'"(.+)" with the password (\S+)', printed).groups()
    login = {"login": name, "password": password}
    server = Server(folder / "log", SLEEP_TIMING=kept_site.TIMING, SLEEP_RATE_LIMITS="off", **site)
    try:
        access = asyncio.run(kept_site.fill(server.start(), login))
        server.stop()
    finally:
        server.kill()
    server.assert_clean_log()
    _check_every_model_is_kept(snapshot.take("rows", **site))

    expected = {"login": login, "access": access, **snapshot.take("contents", **site)}
    (RELEASES / f"{version}.json").write_text(json.dumps(expected, indent=1) + "\n")
    shutil.copy(ROOT / "examples/player.py", RELEASES / f"{version}.player.py")
    manage("backup", RELEASES / f"{version}.zip", **site)


def _check_every_model_is_kept(rows):
    ours = {
        table
        for table in rows
        if table.startswith(("accounts", "classes", "decks", "games", "gatherings"))
    }
    if empty := sorted(table for table in ours - MAY_BE_EMPTY if not rows[table]):
        raise SystemExit(f"Nothing would be kept of {', '.join(empty)}. Add it in kept_site.py.")


def main(version=VERSION):
    if kept := sorted(path.name for path in RELEASES.glob(f"{version}.*")):
        raise SystemExit(
            f"{version} is kept already. Raise VERSION or, if it is not released yet, "
            f"delete {', '.join(kept)} from {RELEASES}."
        )
    with tempfile.TemporaryDirectory() as folder:
        keep(Path(folder), version)
    with tempfile.TemporaryDirectory() as folder:
        live_data.write(RELEASES / f"{version}.live", Path(folder), ROOT)


if __name__ == "__main__":
    main()
