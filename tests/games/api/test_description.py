"""The OpenAPI document and the sockets' schemas, held against a real server."""

import json
import re
from datetime import UTC, datetime
from typing import get_args

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from games.api import protocol
from games.api.openapi import version_1_routes
from games.routing import websocket_urlpatterns as of_games
from games.rules.setup import GameName
from games.web.endpoints import operations_of
from gatherings.routing import websocket_urlpatterns as of_gatherings
from harness.client import (
    Socket,
    account,
    api,
    best_move,
    eventually,
    guest,
    play,
    post,
    start_match,
)
from harness.processes import ROOT
from tests.support.schemas import validator
from tests.support.sockets import connect


class Described:
    """Asks a server, and fails on whatever its document does not foresee."""

    def __init__(self, server):
        self.server = server
        self.document = api(server, "GET", "openapi.json").json()
        self.succeeded = set()

    @property
    def operations(self):
        paths = self.document["paths"]
        return {f"{method.upper()} {path[1:]}" for path in paths for method in paths[path]}

    def __call__(self, name, token=None, key=None, *, fails=None, method=None, **options):
        usual, path = name.split()
        operation = self.document["paths"][f"/{path}"][usual.lower()]
        address = re.sub(r"{\w+}", str(key), path)
        response = api(self.server, method or usual, address, token, **options)
        foreseen = operation["responses"][str(response.status_code)]
        if reference := foreseen.get("$ref"):
            foreseen = self.document["components"]["responses"][reference.rpartition("/")[2]]
        answer = self._check(foreseen, response.json())
        assert response.headers["Content-Type"] in foreseen["content"]
        assert all(header in response.headers for header in foreseen.get("headers", ()))
        assert answer.get("error", {}).get("code") == fails
        if fails:
            assert fails in foreseen["x-codes"]
            return answer
        if "json" in options:
            self._check(operation["requestBody"], options["json"])
        elif "content" in options:
            assert "application/octet-stream" in operation["requestBody"]["content"]
        else:
            assert not operation.get("requestBody", {}).get("required")
        assert set(options.get("params", ())) <= {each["name"] for each in operation["parameters"]}
        assert token or {} in (operation["security"] or [{}])
        self.succeeded.add(name)
        return answer

    def _check(self, part, value):
        schema = part["content"]["application/json"]["schema"]
        schemas = {"schemas": self.document["components"]["schemas"]}
        validator({**schema, "components": schemas}).validate(value)
        return value


@pytest.fixture
def ask(site):
    return Described(site)


def schema_of(site, socket, sender):
    return validator(api(site, "GET", f"schemas/{socket}/{sender}.json").json())


def test_every_route_describes_itself():
    routes = version_1_routes()
    assert {"/guests", "/groups", "/tournaments"} < set(routes)
    assert [route for route, view in routes.items() if not operations_of(view)] == []


def test_every_socket_has_its_schemas():
    patterns = " ".join(str(each.pattern) for each in (*of_games, *of_gatherings))
    sockets = re.findall(r"ws/v1/(\w+)", patterns)
    wanted = {f"/schemas/{name}/{end}.json" for name in sockets for end in ("client", "server")}
    assert wanted == {route for route in version_1_routes() if route.startswith("/schemas/")}


def test_the_document_is_openapi(ask):
    OpenAPIV31SpecValidator(ask.document).validate()


def test_the_manual_has_every_route(ask):
    manual = (ROOT / "docs/interface.md").read_text()
    names = {re.sub(r"schemas/.*", "schemas/SOCKET/SENDER.json", name) for name in ask.operations}
    spelled = {name.replace("{code}", "CODE").replace("{number}", "N") for name in names}
    assert [name for name in spelled if f"`{name}`" not in manual] == []


async def at_tables(ask, ada, bea, cat):
    ask("POST tables", ada, json={"seats": 9}, fails="invalid")
    code = ask("POST tables", ada, json={"seats": 3, "bots": ["easy"], "public": True})["code"]
    assert code in [table["code"] for table in ask("GET tables")["tables"]]
    ask("GET matches/{code}", key=code)
    ask("POST tables/{code}/start", ada, code, fails="seats_empty")
    ask("POST tables/{code}/join", bea, code)
    ask("POST tables/{code}/join", cat, code, fails="table_full")
    ask("POST tables/{code}/head-start", bea, code, json={"seat": 1, "ms": 1}, fails="not_host")
    ask("POST tables/{code}/head-start", ada, code, json={"seat": 1, "ms": 400})
    ask("POST tables/{code}/start", ada, code)
    ask("POST tables/{code}/start", ada, code, json={"fill": "easy"}, fails="already_started")
    ask("POST tables/{code}/rematch", ada, code, fails="wrong_phase")
    ask("POST tables/{code}/leave", cat, code, fails="not_seated")
    assert ask("GET matches", ada, params={"page": 1})["count"] == 1
    ask("GET matches", ada, params={"page": 0}, fails="invalid")
    for token in (ada, bea):
        ask("POST tables/{code}/leave", token, code)

    code, tokens, sockets = await start_match(ask.server, people=3, limit=1)
    await play(sockets)
    await eventually(lambda: ask("GET matches/{code}", key=code)["winners"], "the record")
    assert ask("GET matches", tokens[0])["matches"][0]["outcome"]
    ask("POST tables/{code}/rematch", tokens[0], code)
    for socket in sockets:
        await socket.close()


def on_the_ladder(ask, ada):
    ask("GET ladder", ada)
    ask("POST ladder/{number}", ada, 2, fails="locked")
    ask("POST tables/{code}/leave", ada, ask("POST ladder/{number}", ada, 1)["code"])


def with_decks(ask, ada, bea):
    ask("POST decks/read", ada, content=b"", fails="invalid")
    rows = "".join(f"{number}, {number} + 0\n" for number in range(6))
    read = ask("POST decks/read", ada, content=f"Term, Definition\n{rows}")
    deck = {"name": "Sums", "sets": read["sets"]}
    code = ask("POST decks", ada, json=deck)["code"]
    ask("GET decks")
    ask("PUT decks/{code}", bea, code, json=deck, fails="not_owner")
    ask("PUT decks/{code}", ada, code, json=deck)
    ask("GET decks/{code}", key=code, params={"version": 1})
    ask("GET decks/{code}", key="animals")
    ask("DELETE decks/{code}", ada, code)


def at_gatherings(ask, ada, bea, cat):
    group = ask("POST groups", ada, json={"name": "The Rossis"})["code"]
    ask("GET groups/{code}", bea, group, fails="not_member")
    ask("POST groups/{code}/join", bea, group)
    ask("GET groups/{code}", bea, group)
    ask("POST groups/{code}/play", bea, group)
    ask("POST groups/{code}/leave", bea, group)
    ask("POST tournaments", bea, json={"group": group}, fails="not_member")
    code = ask("POST tournaments", ada, json={"group": group})["code"]
    assert ask("GET groups/{code}", ada, group)["tournament"] == code

    code = ask("POST tournaments", cat, json={"game": "pig", "heats": 2, "rounds": 1})["code"]
    ask("POST tournaments/{code}/start", cat, code, fails="too_few")
    entrants = [ada, bea, guest(ask.server), guest(ask.server)]
    for token in entrants:
        ask("POST tournaments/{code}/join", token, code)
    ask("GET tournaments/{code}", key=code)
    ask("POST tournaments/{code}/start", cat, code)
    ask("POST tournaments/{code}/next", ada, code, fails="not_host")
    ask("POST tournaments/{code}/next", cat, code, fails="wrong_phase")
    assert ask("GET tournaments/{code}", ada, code)["table"]
    for token in entrants:
        ask("POST tournaments/{code}/leave", token, code)


def in_a_class(ask, ada):
    ask("POST classes", ada, json={"name": "4B", "pupils": ["Ivy"]}, fails="accounts_only")
    teacher = account(ask.server)
    pupils = ask("POST classes/read", teacher, content="Ivy Holt\nKit Dale")["pupils"]
    code = ask("POST classes", teacher, json={"name": "4B", "pupils": pupils})["code"]
    ivy = {"pupils": [ask("GET classes/{code}", teacher, code)["pupils"][0]["id"]]}
    game = ask("POST tournaments", teacher, json={"class": code, "minutes": 5})["code"]
    ask("POST tournaments/{code}/join", ada, game, json=ivy)
    ask("POST tournaments/{code}/join", teacher, game, json=ivy, fails="name_taken")
    assert ask("GET tournaments/{code}", teacher, game)["missing"] == ["Kit"]
    ask("GET classes/{code}/report", teacher, code)
    ask("DELETE classes/{code}", teacher, code)


def at_the_daily_game(ask, ada):
    ask("POST daily", ada, json={"date": "2001-01-01"}, fails="invalid")
    today = {"date": datetime.now(UTC).date().isoformat()}
    assert ask("POST daily", ada, json=today) == ask("POST daily", ada, json=today)
    assert ask("GET daily", ada)["days"]


async def test_the_answers_of_every_route_are_as_described(ask):
    ada, bea, cat = (ask("POST guests", json={"name": name})["token"] for name in "ABC")
    await at_tables(ask, ada, bea, cat)
    on_the_ladder(ask, ada)
    with_decks(ask, ada, bea)
    at_gatherings(ask, ada, bea, cat)
    in_a_class(ask, ada)
    at_the_daily_game(ask, ada)
    for name in ask.operations:
        if name.endswith(".json"):
            ask(name)
    # That one succeeds only between two heats, and then answers as `start` does.
    assert ask.operations - ask.succeeded == {"POST tournaments/{code}/next"}


def test_the_errors_that_routes_share_are_as_described(ask, site):
    token = guest(site)
    for name in ask.operations:
        method, path = name.split()
        ask(name, token, 1, method="PATCH", fails="method_not_allowed")
        if ask.document["paths"][f"/{path}"][method.lower()]["security"]:
            ask(name, "wrong", 1, fails="unauthorized")
        if "{" in path:
            ask(name, token, 999, fails="not_found")
    ask("POST guests", content=b" " * 65537, fails="too_large")


@pytest.mark.parametrize("game", get_args(GameName))
async def test_the_messages_of_a_match_fit_their_schemas(site, game):
    from_client, from_server = (schema_of(site, "tables", end) for end in ("client", "server"))
    code, tokens, sockets = await start_match(site, people=3, game=game, ending="points", limit=2)
    asker = await Socket.seated(site, code, tokens[0], query="?changes")
    await sockets[0].replies_to({"type": "react", "name": "clap"}, "nonsense")
    await play(sockets)
    views = sockets[0].views
    # Most views are of passes and much alike, and checking one is slow.
    kinds = {(view["phase"], view["round"], len(view["hand"])): view for view in views}
    assert {"lobby", "passing", "over"} <= {phase for phase, *_ in kinds}
    assert {reply["type"] for reply in sockets[0].replies} == {"refused", "pong"}
    for message in (*kinds.values(), *sockets[0].replies):
        from_server.validate(message)
    for move in filter(None, map(best_move, kinds.values())):
        from_client.validate(move)
    assert not from_server.is_valid(views[-1] | {"phase": "asleep"})
    assert not from_server.is_valid(views[-1] | {"undescribed": 1})
    await asker.until(lambda view: view["phase"] == "over")
    assert asker.changes
    assert not sockets[0].changes
    for message in {tuple(changes): changes for changes in asker.changes}.values():
        from_server.validate(message)
    assert not from_server.is_valid(asker.changes[0] | {"seats": {"0": {"cards": "four"}}})
    for socket in (*sockets, asker):
        await socket.close()


def test_the_schema_takes_the_messages_that_the_server_takes(site):
    schema = schema_of(site, "tables", "client")
    good = [
        {"type": "pass", "round": 2, "deal": 2, "passes": 16, "card": "7C", "id": "a"},
        {"type": "call", "round": 2, "reaction_ms": 312.5},
        {"type": "ready", "round": 2},
        {"type": "react", "name": "clap"},
        {"type": "answer_claim", "claim": 12, "granted": True},
        {"type": "ping", "id": 7, "steady": True},
        *({"type": kind} for kind in ("pause", "resume", "end")),
    ]
    for message in good:
        schema.validate(message)
        protocol.parse(json.dumps(message))
    bad = [{}, {"type": "ready"}, {"type": "ready", "round": -1}, {"type": "react", "name": "boo"}]
    for message in bad:
        assert not schema.is_valid(message)
        with pytest.raises(protocol.BadMessage):
            protocol.parse(json.dumps(message))


def test_the_other_sockets_fit_their_schemas(site):
    token = guest(site)
    code = post(site, "tournaments", token)["code"]
    post(site, f"tournaments/{code}/join", token)
    for name, path in (("lobby", "lobby"), ("tournaments", f"tournaments/{code}")):
        ping, from_server = {"type": "ping", "id": 1}, schema_of(site, name, "server")
        schema_of(site, name, "client").validate(ping)
        with connect(f"{site.ws_url}/ws/v1/{path}") as socket:
            from_server.validate(json.loads(socket.recv()))
            socket.send(json.dumps(ping))
            from_server.validate(json.loads(socket.recv()))
