import pytest

from gatherings.groups import membership
from gatherings.models import Group
from tests.games.api.test_api import ask as ask
from tests.games.api.test_api import guest as guest

pytestmark = pytest.mark.usefixtures("runtime")


def test_a_group_from_its_creation_to_its_first_table(ask, guest):
    ada, bea = guest("Ada"), guest("Bea")
    status, made = ask("groups", ada, {"name": "  The <b>Rossis</b> "})
    path = f"groups/{made['code']}"
    assert status == 201
    assert ask(path, bea, method="get") == ask(f"{path}/play", bea) == (403, "not_member")
    assert ask(f"{path.lower()}/join", bea) == ask(f"{path}/join", bea) == (200, {})
    assert ask(path, bea, method="get")[1] == {
        "name": "The <b>Rossis</b>",
        "table": None,
        "members": [{"name": name, "matches": 0, "wins": 0} for name in ("Ada", "Bea")],
    }

    status, table = ask(f"{path}/play", bea)
    assert ask(f"{path}/play", ada) == ask(f"{path}/play", bea) == (200, table)
    assert ask(path, ada, method="get")[1]["table"] == table["code"]
    seats = ask(f"matches/{table['code']}", method="get")[1]["seats"]
    assert [seat and seat["name"] for seat in seats] == ["Bea", "Ada", None, None]

    assert ask(f"{path}/leave", bea) == (200, {})
    assert ask(path, bea, method="get") == (403, "not_member")


@pytest.mark.parametrize(
    "body", [{}, {"name": " "}, {"name": 7}, {"name": "a\nb"}, {"name": "x" * 41}]
)
def test_a_bad_name_makes_no_group(ask, guest, body):
    assert ask("groups", guest(), body) == (400, "invalid")
    assert not Group.objects.exists()


def test_every_route_needs_a_token_and_a_group(ask, guest):
    ada = guest()
    code = ask("groups", ada, {"name": "x" * 40})[1]["code"]
    for route, method in [("", "get"), ("/join", "post"), ("/play", "post"), ("/leave", "post")]:
        assert ask(f"groups/{code}{route}", method=method) == (401, "unauthorized")
        assert ask(f"groups/00000000{route}", ada, method=method) == (404, "not_found")
    assert ask("groups", body={"name": "x"}) == (401, "unauthorized")


def test_a_full_group_and_a_removed_member_are_refused(ask, guest, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    ada, bea, cat = guest("Ada"), guest("Bea"), guest("Cat")
    join = f"groups/{ask('groups', ada, {'name': 'Two'})[1]['code']}/join"
    assert ask(join, bea) == ask(join, bea) == (200, {})
    assert ask(join, cat) == (409, "group_full")

    group = Group.objects.get()
    membership.remove(group, group.members.last())
    assert ask(join, bea) == (403, "removed")
    assert ask(join, cat) == (200, {})


def test_a_player_is_in_twenty_groups_at_most(ask, guest):
    ada, bea = guest("Ada"), guest("Bea")
    codes = [ask("groups", ada, {"name": "Mine"})[1]["code"] for _ in range(20)]
    other = ask("groups", bea, {"name": "Hers"})[1]["code"]
    assert ask("groups", ada, {"name": "More"}) == (429, "rate_limited")
    assert ask(f"groups/{other}/join", ada) == (429, "rate_limited")
    assert Group.objects.count() == 21
    ask(f"groups/{codes[0]}/leave", ada)
    assert ask(f"groups/{other}/join", ada) == (200, {})
