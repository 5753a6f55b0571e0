"""A program written against a release finds all that it imported."""

import json
import sys
from importlib import import_module

import pytest

from games.api import routes
from games.live import tables
from games.live.outbox import Outbox
from games.rules import actions
from tests.hosting.keep_release import RELEASES
from tests.support.server import manage

# The server's insides, which no program was offered.
WITHDRAWN = [
    "games.engine.watchdog",
]

FIND_MISSING = """
import json, os, sys
from importlib import import_module
import django
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
for module, names in json.load(open(sys.argv[1])).items():
    try:
        found = import_module(module)
    except ModuleNotFoundError:
        print(module)
    else:
        print(*(f"{module}:{name}" for name in names.split() if not hasattr(found, name)))
"""


@pytest.mark.parametrize("names", sorted(RELEASES.glob("*.names.json")), ids=lambda path: path.name)
def test_every_released_name_is_found(names, new_data_dir):
    program = [sys.executable, "-c", FIND_MISSING]
    missing = manage(names, program=program, SLEEP_DATA_DIR=new_data_dir()).split()
    assert json.loads(names.read_text())["games.models"]
    assert [name for name in missing if name not in WITHDRAWN] == []


def test_an_old_name_is_the_same_object_as_the_new():
    assert import_module("games.lobbies") is tables
    assert import_module("games.live.lines").Line is Outbox
    assert import_module("games.api").create_table is routes.create_table
    assert actions.Succeed is actions.HandOverSeat


def test_a_name_that_never_was_is_still_missing():
    assert not hasattr(actions, "Fail")
    with pytest.raises(ModuleNotFoundError):
        import_module("games.nothing")
