"""Each game's rules page and guided round."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.catalogue import GAMES
from games.lessons import rulebook
from games.rules.setup import PRESETS


def _about(name: str) -> dict[str, Any]:
    if name not in GAMES:
        raise Http404
    return {"game": GAMES[name], "setup": PRESETS[name]}


def rules(request: HttpRequest, game: str = "sleep") -> HttpResponse:
    context = _about(game)
    setup = context["setup"]
    context |= {
        "games": GAMES.values(),
        "steps": rulebook.steps(setup),
        "marks": rulebook.letters_of(setup) or [""] * setup.limit,
    }
    return render(request, "games/rules.html", context)


def learn(request: HttpRequest, game: str = "sleep") -> HttpResponse:
    return render(request, "games/learn.html", _about(game))
