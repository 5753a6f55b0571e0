"""Keep a small site made by this version in releases/, for all later versions to open.

Run once a release: `python -m tests.hosting.keep_release`.
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

from config import VERSION
from tests.hosting import live_data, names, snapshot
from tests.support.processes import ROOT
from tests.support.server import manage

RELEASES = Path(__file__).parent / "releases"


def keep(data_dir):
    site = {"SLEEP_DATA_DIR": data_dir, "SLEEP_SECRET_KEY": "a-test-fixture-and-no-secret"}
    manage("migrate", **site)
    printed = manage("demo", "--matches=8", "--seed=1", **site)
    name, password = re.search(r'"(.+)" with the password (\S+)', printed).groups()
    expected = {
        "login": {"login": name, "password": password},
        "matches": snapshot.take("matches", **site),
    }
    RELEASES.mkdir(exist_ok=True)
    (RELEASES / f"{VERSION}.json").write_text(json.dumps(expected, indent=1) + "\n")
    offered = json.dumps(names.defined_in(ROOT), indent=1)
    (RELEASES / f"{VERSION}.names.json").write_text(offered + "\n")
    shutil.copy(ROOT / "examples/player.py", RELEASES / f"{VERSION}.player.py")
    (RELEASES / f"{VERSION}.zip").unlink(missing_ok=True)
    manage("backup", RELEASES / f"{VERSION}.zip", **site)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        keep(folder)
    with tempfile.TemporaryDirectory() as folder:
        live_data.write(RELEASES / f"{VERSION}.live", Path(folder), ROOT)
