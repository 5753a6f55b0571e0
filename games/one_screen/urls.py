from django.urls import path

from games.one_screen import room, views

urlpatterns = [
    path("one-screen/", views.one_screen, name="one_screen"),
    path("t/<code>/companion/", room.seat_companion, name="seat_companion"),
    path("t/<code>/companion/leave/", room.unseat_companion, name="unseat_companion"),
]
