from django.urls import URLPattern, include, path, re_path
from django.views.i18n import JavaScriptCatalog, set_language

from games.api import lists, routes
from games.api.openapi import openapi
from games.api.protocol import ClientMessage, ListChanged
from games.api.socket_schemas import schema_routes
from games.history import match_views as match
from games.history import views as history
from games.ladder import api as ladder_api
from games.ladder import views as ladder
from games.lessons import views as rules
from games.rules.view import View
from games.stats import views as stats
from games.views import (
    against_bots,
    discovery,
    finish_screen,
    hosting,
    lobby,
    names,
    operations,
    seating,
    site,
    table,
    waiting_room,
)
from games.web.endpoints import by_method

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
    path("rename/", names.rename_guest, name="rename_guest"),
    path("report/", names.report_seat, name="report_seat"),
    path("head-start/", hosting.give_head_start, name="give_head_start"),
    path("even-up/", hosting.even_it_up, name="even_it_up"),
    path("setup/", hosting.change_setup, name="change_setup"),
]

api_v1 = [
    path("guests", routes.create_guest),
    path("tables", by_method(lists.public_tables, routes.create_table)),
    path("tables/<code>/join", routes.join),
    path("tables/<code>/start", routes.start),
    path("tables/<code>/head-start", routes.head_start),
    path("tables/<code>/leave", routes.leave),
    path("tables/<code>/rematch", routes.rematch),
    path("matches", lists.own_matches),
    path("matches/<code>", routes.match),
    path("ladder", ladder_api.ladder),
    path("ladder/<int:number>", ladder_api.begin_stage),
    path("openapi.json", openapi),
    *schema_routes("tables", news=View, requests=ClientMessage),
    *schema_routes("lobby", news=ListChanged),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("tables/", lobby.table_lists, name="table_lists"),
    path("find/", lobby.find_table, name="find_table"),
    path("new/", lobby.setup, name="setup"),
    path("play/", lobby.play_now, name="play_now"),
    path("quick/", lobby.quick_match, name="quick_match"),
    path("t/<code>/", include(at_a_table)),
    path("ladder/", ladder.ladder, name="ladder"),
    path("ladder/<int:number>/", ladder.stage, name="ladder_stage"),
    path("learn/", rules.learn, name="learn"),
    path("learn/<game>/", rules.learn, name="game_learn"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<game>/", rules.rules, name="game_rules"),
    path("history/", history.history, name="history"),
    path("history/export.csv", history.export, {"file_format": "csv"}, name="history_export"),
    path("history/export.xlsx", history.export, {"file_format": "xlsx"}, name="history_workbook"),
    path("matches/<code>/", match.match, name="match"),
    path("matches/<code>/rounds/<int:number>/", match.replay, name="replay"),
    path("matches/<code>/afterword/", finish_screen.recorded_results, name="afterword"),
    path("stats/", stats.own_stats, name="stats"),
    path("stats/public-page/", stats.set_public_page, name="set_public_page"),
    path("players/<int:pk>/", stats.player_stats, name="player_stats"),
    path("players/<int:pk>/report/", names.report_player, name="report_player"),
    path("leaderboard/", stats.leaderboard, name="leaderboard"),
    path("language/", set_language, name="set_language"),
    # Naming a package keeps the admin's messages out of the catalog.
    path("messages.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript_catalog"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("privacy/", site.privacy, name="privacy"),
    path("offline/", site.offline, name="offline"),
    path("service-worker.js", site.service_worker),
    path("robots.txt", discovery.robots),
    path("sitemap.xml", discovery.sitemap, name="sitemap"),
    path("api/v1/", include(api_v1)),
    re_path(r"^api/", routes.unknown),
    path("healthz", operations.healthz),
    path("metrics", operations.metrics),
]


def _public_pages_in(language: str) -> list[URLPattern]:
    """Not `i18n_patterns`, under which an address without a code could only be in English."""
    return [
        path(str(page.pattern), discovery.in_language(language, page.callback), name=page.name)
        for page in urlpatterns
        if isinstance(page, URLPattern) and page.name in discovery.PUBLIC_PAGES
    ]


urlpatterns += [
    path(f"{language}/", include((_public_pages_in(language), language)))
    for language in discovery.OTHER_LANGUAGES
]
