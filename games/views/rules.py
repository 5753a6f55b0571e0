"""Each game's rules page and guided round."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games import rulebook
from games.catalogue import GAMES
from games.rules.setup import PRESETS

TAUGHT = ("game", "passing", "signal", "false_call", "ending", "limit")


def _about(name: str) -> dict[str, Any]:
    for game in GAMES.values():
        if game.key == name:
            return {"game": game, "setup": PRESETS[game.key]}
    raise Http404


def rules(request: HttpRequest, game: str = "sleep") -> HttpResponse:
    context = _about(game)
    setup = context["setup"]
    context |= {
        "games": GAMES.values(),
        "look": rulebook.LOOKS[setup.game],
        "steps": rulebook.steps(setup),
        "marks": rulebook.letters_of(setup) or [""] * setup.limit,
    }
    return render(request, "games/rules.html", context)


def learn(request: HttpRequest, game: str = "sleep") -> HttpResponse:
    context = _about(game)
    context["rules"] = {field: getattr(context["setup"], field) for field in TAUGHT}
    return render(request, "games/learn.html", context)
