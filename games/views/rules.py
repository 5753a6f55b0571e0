"""Each game's rules page and guided round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.setup import PRESETS, Setup


def _preset(game: str) -> Setup:
    for preset in PRESETS.values():
        if preset.game == game:
            return preset
    raise Http404


def rules(request: HttpRequest, game: str = "sleep") -> HttpResponse:
    return render(request, "games/rules.html", {"setup": _preset(game)})


def learn(request: HttpRequest, game: str = "sleep") -> HttpResponse:
    return render(request, "games/learn.html", {"setup": _preset(game)})
