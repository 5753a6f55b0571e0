from django.urls import path
from django.views.i18n import set_language

from games.views import hosting, lobby, seating, site, waiting_room

urlpatterns = [
    path("", lobby.home, name="home"),
    path("tables/", lobby.table_lists, name="table_lists"),
    path("find/", lobby.find_table, name="find_table"),
    path("new/", lobby.setup, name="setup"),
    path("play/", lobby.play_now, name="play_now"),
    path("quick/", lobby.quick_match, name="quick_match"),
    path("t/<str:code>/room/", waiting_room.waiting_room, name="waiting_room"),
    path("t/<str:code>/qr.svg", waiting_room.table_qr, name="table_qr"),
    path("t/<str:code>/join/", seating.join_table, name="join_table"),
    path("t/<str:code>/ask/", seating.ask_for_seat, name="ask_for_seat"),
    path("t/<str:code>/leave/", seating.leave_table, name="leave_table"),
    path("t/<str:code>/rematch/", seating.rematch, name="rematch"),
    path("t/<str:code>/start/", hosting.start_match, name="start_match"),
    path("t/<str:code>/add-bot/", hosting.add_bot, name="add_bot"),
    path("t/<str:code>/free-seat/", hosting.free_seat, name="free_seat"),
    path("t/<str:code>/setup/", hosting.change_setup, name="change_setup"),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
]
