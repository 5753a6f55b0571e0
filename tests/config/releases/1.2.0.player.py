"""A complete player of Sleep, Pig, Spoons and Donkey. Needs `pip install httpx websockets`.

python examples/player.py http://127.0.0.1:8000         plays a match of Sleep against two bots
python examples/player.py http://127.0.0.1:8000 pig     the same for pig, spoons or donkey
python examples/player.py http://127.0.0.1:8000 K7QX2M  takes a seat at your table
"""

import json
import sys
from collections import Counter
from typing import Any

import httpx
from websockets.sync.client import connect

GAMES = ("sleep", "pig", "spoons", "donkey")


def choose_move(view: dict[str, Any]) -> dict[str, Any] | None:
    phase, moment = view["phase"], {"round": view["round"], "deal": view["deal"]}
    me, ranks = view["seats"][view["you"]], Counter(card[0] for card in view["hand"])
    if me["out"]:
        return None
    if (phase == "race" and not me["asleep"]) or (phase == "passing" and 4 in ranks.values()):
        return {"type": "call", **moment}
    if phase == "passing" and view["you"] in view["waiting_for"]:
        card = min(view["hand"], key=lambda card: ranks[card[0]])
        passes = view["passes"] if view["passing"] == "turns" else me["passes"]
        return {"type": "pass", "passes": passes, "card": card, **moment}
    if phase == "result" and not me["ready"]:
        return {"type": "ready", "round": view["round"]}
    return None


def main(site: str, code: str = "") -> None:
    site, headers = site.rstrip("/"), dict[str, str]()

    def post(path: str, **body: object) -> Any:
        answer = httpx.post(f"{site}/api/v1/{path}", json=body, headers=headers).json()
        return sys.exit(answer["error"]["message"]) if "error" in answer else answer

    headers["Authorization"] = f"Bearer {post('guests', name='Example')['token']}"
    if (game := code.lower() or "sleep") in GAMES:  # No code spells one: codes have no I, L or O.
        code = post("tables", game=game, seats=3, limit=1)["code"]
        post(f"tables/{code}/start", fill="medium")
    else:
        post(f"tables/{code}/join")
    print(f"Watch at {site}/t/{code}/")

    url = f"{site.replace('http', 'ws', 1)}/ws/v1/tables/{code}"
    with connect(url, additional_headers=headers) as socket:
        for message in map(json.loads, socket):
            if message["type"] != "view" or message["you"] is None:
                continue  # A refusal of a move that came too late needs no answer.
            if message["phase"] == "over":
                print("Winners:", *(message["seats"][n]["name"] for n in message["winners"] or ()))
                return
            if move := choose_move(message):
                socket.send(json.dumps(move))


if __name__ == "__main__":
    main(*sys.argv[1:3] or sys.exit(__doc__))
