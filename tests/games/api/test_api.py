import pytest

from accounts import tokens
from games import codes, tables
from games.rules.setup import Setup

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def ask(client):
    def ask(path, token=None, body=None, method="post"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = getattr(client, method)(
            f"/api/v1/{path}", body or "", content_type="application/json", headers=headers
        )
        answer = response.json()
        return response.status_code, answer["error"]["code"] if "error" in answer else answer

    return ask


@pytest.fixture
def guest(ask):
    return lambda name="Ada": ask("guests", body={"name": name})[1]["token"]


def test_a_table_from_its_creation_to_its_start(ask, guest):
    ada, bea, cat = guest(" Ada "), guest("Bea"), guest("Cat")
    status, table = ask("tables", ada, {"seats": 4, "bots": ["easy", "hard"], "unknown": 1})
    code = table["code"]
    assert status == 201
    assert ask(f"matches/{code.lower()}", method="get")[1] == {
        "code": code,
        "status": "lobby",
        "limit": 3,
        "game": "sleep",
        "passing": "turns",
        "signal": "loud",
        "false_call": "free",
        "ending": "limit",
        "winners": None,
        "seats": [
            {"name": "Ada", "bot": None, "caught": 0, "place": None, "points": 0},
            None,
            {"name": "Dormouse", "bot": "easy", "caught": 0, "place": None, "points": 0},
            {"name": "Sloth", "bot": "hard", "caught": 0, "place": None, "points": 0},
        ],
        "rounds": [],
    }
    assert ask(f"tables/{code}/start", bea) == (403, "not_host")
    assert ask(f"tables/{code}/start", ada) == (409, "seats_empty")
    assert ask(f"tables/{code}/join", bea) == (200, {"seat": 1})
    assert ask(f"tables/{code}/join", cat) == (409, "table_full")
    assert ask(f"tables/{code}/start", ada) == (200, {})
    assert ask(f"tables/{code}/start", ada) == (409, "already_started")
    assert ask(f"tables/{code}/join", bea) == (200, {"seat": 1})
    assert ask(f"matches/{code}", method="get")[1]["status"] == "playing"


@pytest.mark.parametrize(
    ("asked", "rules", "limit", "clock", "no_drumming"),
    [
        ({}, "turns loud free limit", 3, 15, False),
        ({"game": "pig"}, "together quiet caught knockout", 3, 5, False),
        ({"game": "spoons"}, "flow quiet caught knockout", 1, 5, False),
        ({"game": "donkey"}, "together loud free tiebreak", 6, 5, True),
        (
            {"game": "donkey", "no_drumming": False, "turn_seconds": 0},
            "together loud free tiebreak",
            6,
            0,
            False,
        ),
        (
            {"game": "pig", "passing": "turns", "ending": "points"},
            "turns quiet caught points",
            10,
            15,
            False,
        ),
    ],
)
def test_a_game_is_a_preset_that_house_rules_override(
    ask, guest, asked, rules, limit, clock, no_drumming
):
    setup = tables.look(ask("tables", guest(), {"seats": 4, **asked})[1]["code"]).setup
    assert (setup.game, " ".join(setup.rules)) == (asked.get("game", "sleep"), rules)
    assert (setup.limit, setup.turn_seconds, setup.no_drumming) == (limit, clock, no_drumming)


def test_the_host_gives_a_head_start_until_the_match_starts(ask, guest):
    ada, bea = guest(), guest("Bea")
    code = ask("tables", ada, {"seats": 3})[1]["code"]
    ask(f"tables/{code}/join", bea)
    route = f"tables/{code}/head-start"
    assert ask(route, ada, {"seat": 1, "ms": 400}) == (200, {})
    assert tables.look(code).seat(1).head_start_ms == 400
    for seat, ms in [(1, 1501), (1, -1), (1, "400"), (2, 400), (3, 400), (-1, 400), (None, 400)]:
        assert ask(route, ada, {"seat": seat, "ms": ms}) == (400, "invalid")
    assert ask(route, bea, {"seat": 1, "ms": 900}) == (403, "not_host")
    ask(f"tables/{code}/start", ada, {"fill": "easy"})
    assert ask(route, ada, {"seat": 1, "ms": 0}) == (409, "already_started")


def test_start_can_fill_the_free_seats(ask, guest):
    ada = guest()
    code = ask("tables", ada, {"seats": 3})[1]["code"]
    assert ask(f"tables/{code}/start", ada, {"fill": "genius"}) == (400, "invalid")
    assert ask(f"tables/{code}/start", ada, {"fill": "medium"}) == (200, {})
    seats = ask(f"matches/{code}", method="get")[1]["seats"]
    assert [seat["bot"] for seat in seats] == [None, "medium", "medium"]


def test_a_table_that_everybody_leaves_is_abandoned(ask, guest):
    ada = guest()
    code = ask("tables", ada, {"seats": 2, "bots": ["easy"]})[1]["code"]
    ask(f"tables/{code}/start", ada)
    assert ask(f"tables/{code}/rematch", ada) == (409, "wrong_phase")
    assert ask(f"tables/{code}/leave", ada) == (200, {})
    assert ask(f"matches/{code}", method="get")[1]["status"] == "abandoned"
    status, again = ask(f"tables/{code}/rematch", ada)
    assert (status, ask(f"tables/{code}/rematch", ada)[1]) == (200, again)
    assert ask(f"tables/{code}/rematch", guest("Stranger")) == (403, "not_seated")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "seats"),
        ({"seats": 1}, "seats"),
        ({"seats": 7}, "seats"),
        ({"seats": 9, "game": "pig"}, "seats"),
        ({"seats": 7, "game": "pig", "passing": "turns"}, "seats"),
        ({"seats": 2, "game": "snap"}, "game"),
        ({"seats": 2, "passing": "left"}, "passing"),
        ({"seats": 2, "signal": True}, "signal"),
        ({"seats": 2, "false_call": "fined"}, "false_call"),
        ({"seats": 2, "ending": "never"}, "ending"),
        ({"seats": "4"}, "seats"),
        ({"seats": 2, "limit": 0}, "limit"),
        ({"seats": 2, "limit": 11}, "limit"),
        ({"seats": 2, "limit": True}, "limit"),
        ({"seats": 2, "bots": ["easy", "easy"]}, "bots"),
        ({"seats": 2, "bots": ["genius"]}, "bots"),
        ({"seats": 2, "turn_seconds": 4}, "turn_seconds"),
        ({"seats": 2, "turn_seconds": 61}, "turn_seconds"),
        ({"seats": 2, "rated": True}, "rated"),
        ("{", "truncated"),
    ],
)
def test_a_bad_setup_names_its_cause(client, guest, body, cause):
    headers = {"Authorization": f"bearer {guest()}"}
    response = client.post("/api/v1/tables", body, "application/json", headers=headers)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "invalid")
    assert cause in response.json()["error"]["message"]


def test_a_bad_name_is_invalid(ask):
    for name in ("", " ", "x" * 25, "a\nb", "a\0b", "\u200b", "\ud800", 7, None):
        assert ask("guests", body={"name": name}) == (400, "invalid"), name


def test_only_a_token_says_who_is_asking(ask, client, django_user_model):
    client.force_login(django_user_model.objects.create_user("Ada"))
    assert ask("tables", body={"seats": 2}) == (401, "unauthorized")
    assert ask("tables/ZZZZZZ/join", "wrong") == (401, "unauthorized")


def test_every_miss_is_answered_in_json(ask, guest):
    assert ask("tables/ZZZZZZ/join", guest()) == (404, "not_found")
    assert ask("matches/%00", method="get") == (404, "not_found")
    assert ask("guests/") == (404, "not_found")
    assert ask("guests", method="get") == (405, "method_not_allowed")


@pytest.mark.parametrize(
    "typed",
    ["k7q x2m", " K7Q-X2M\n", "ｋ７ｑｘ２ｍ", "Join me! https://example.org/t/k7qx2m/?a=1"],
)
def test_a_code_is_found_however_it_is_typed(typed):
    assert codes.normalize(typed) == "K7QX2M"


def test_a_token_can_do_nothing_at_its_accounts_rated_table(ask, django_user_model):
    ada = django_user_model.objects.create_user("Ada")
    code = tables.open_table(tables.person_of(ada), [None], Setup(rated=True))
    for route in ("join", "start", "leave", "rematch"):
        assert ask(f"tables/{code}/{route}", tokens.issue(ada)) == (403, "accounts_only")
    head_start = ask(f"tables/{code}/head-start", tokens.issue(ada), {"seat": 0, "ms": 100})
    assert head_start == (409, "casual_only")


@pytest.mark.parametrize("zone", ["a/" * 400, "../etc", "Europe", r'"\000"', "", "__init__/x"])
def test_a_bad_time_zone_is_ignored(client, zone):
    assert client.get("/rules/", headers={"Cookie": f"sleep_timezone={zone}"}).status_code == 200
