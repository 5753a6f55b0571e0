"""The list of one's own matches. No address leads to anybody else's."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import spreadsheets
from games.history import exports
from games.history.own_matches import HistoryFilter
from games.models import Seat
from games.web import stale_pages

MATCHES_A_PAGE = 20


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    if stale_pages.was_drawn_for_another(request):
        return stale_pages.redraw(request)
    if not request.user.is_authenticated:
        return render(request, "games/history.html")
    form = HistoryFilter(request.GET)
    seats = form.seats_of(request.user)
    # The index alone gives the keys, so whole rows are read for one page only.
    keys = seats.values_list("pk", flat=True)
    page = Paginator(keys, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    shown = (
        Seat.objects.select_related("game", "rating_change")
        .prefetch_related(Prefetch("game__seats", to_attr="everyone"))
        .in_bulk(list(page))
    )
    context = {
        "form": form,
        "rival": form.rival_of(request.user),
        "page": page,
        "seats": [shown[key] for key in page if key in shown],
    }
    return render(request, "games/history.html", context)


@require_safe
def export(request: HttpRequest, file_format: spreadsheets.Format) -> HttpResponseBase:
    if not request.user.is_authenticated:
        raise PermissionDenied
    form = HistoryFilter(request.GET)
    if not form.is_valid():
        return render(request, "games/history.html", {"form": form}, status=400)
    return exports.spreadsheet(form.seats_of(request.user), file_format)
