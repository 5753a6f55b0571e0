from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.i18n import JavaScriptCatalog, set_language

from games.api import routes
from games.views import (
    against_bots,
    discovery,
    finish_screen,
    hosting,
    little_ones,
    lobby,
    monitoring,
    names,
    reports,
    seating,
    site,
    table,
    waiting_room,
)

at_a_table = [
    path("", table.table, name="table"),
    path("screen/", table.big_screen, name="big_screen"),
    path("room/", waiting_room.waiting_room, name="waiting_room"),
    path("qr.svg", waiting_room.table_qr, name="table_qr"),
    path("join/", seating.join_table, name="join_table"),
    path("ask/", seating.ask_for_seat, name="ask_for_seat"),
    path("leave/", seating.leave_table, name="leave_table"),
    path("rematch/", seating.rematch, name="rematch"),
    path("other-bots/", against_bots.other_bots, name="other_bots"),
    path("start/", hosting.start_match, name="start_match"),
    path("stand-up/", hosting.stand_up, name="stand_up"),
    path("add-bot/", hosting.add_bot, name="add_bot"),
    path("free-seat/", hosting.free_seat, name="free_seat"),
    path("readmit/", hosting.readmit, name="readmit"),
    path("lock/", hosting.lock_table, name="lock_table"),
    path("names/", names.names, name="table_names"),
    path("remove/", names.remove_person, name="remove_person"),
    path("rename/", names.rename_guest, name="rename_guest"),
    path("report/", reports.report_seat, name="report_seat"),
    path("head-start/", hosting.give_head_start, name="give_head_start"),
    path("even-up/", hosting.even_it_up, name="even_it_up"),
    path("setup/", hosting.change_setup, name="change_setup"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", lobby.home, name="home"),
    path("tables/", lobby.table_lists, name="table_lists"),
    path("find/", lobby.find_table, name="find_table"),
    path("new/", lobby.setup, name="setup"),
    path("play/", lobby.play_now, name="play_now"),
    path("little-ones/", little_ones.choose_company, name="little_ones"),
    path("little-ones/play/", little_ones.play, name="little_ones_play"),
    path("quick/", lobby.quick_match, name="quick_match"),
    path("t/<code>/", include(at_a_table)),
    path("", include("games.ladder.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.one_screen.urls")),
    path("", include("games.history.urls")),
    path("", include("games.decks.urls")),
    path("", include("games.stats.urls")),
    path("matches/<code>/afterword/", finish_screen.recorded_results, name="afterword"),
    path("players/<int:pk>/report/", reports.report_player, name="report_player"),
    path("language/", set_language, name="set_language"),
    # Naming a package keeps the admin's messages out of the catalog.
    path("messages.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript_catalog"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("privacy/", site.privacy, name="privacy"),
    path("offline/", site.offline, name="offline"),
    path("service-worker.js", site.service_worker),
    path("robots.txt", discovery.robots),
    path("sitemap.xml", discovery.sitemap, name="sitemap"),
    path("api/v1/", include("games.api.urls")),
    re_path(r"^api/", routes.unknown),
    path("healthz", monitoring.healthz),
    path("metrics", monitoring.metrics),
]


def _public_pages_in(language: str) -> list[URLPattern]:
    """Not `i18n_patterns`, under which an address without a code could only be in English."""
    return [
        path(str(page.pattern), discovery.in_language(language, page.callback), name=page.name)
        for each in urlpatterns
        for page in (each.url_patterns if isinstance(each, URLResolver) else [each])
        if isinstance(page, URLPattern) and page.name in discovery.PUBLIC_PAGES
    ]


urlpatterns += [
    path(f"{language}/", include((_public_pages_in(language), language)))
    for language in discovery.OTHER_LANGUAGES
]
