"""People who use the lobby pages through plain requests, each with cookies of their own."""

from html import unescape

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.guests import create_guest
from accounts.models import Player
from games import tables
from games.rules.actions import Attend
from games.rules.table import Attendance

SETUP = {"seats": 3, "limit": 3, "turn_seconds": 15, "public": "on"}


class Visitor(Client):
    def __init__(self, player=None, **defaults):
        super().__init__(**defaults)
        if player:
            self.force_login(player)

    @property
    def id(self):
        return int(self.session["_auth_user_id"])

    def open_table(self, **choices):
        response = self.post(reverse("setup"), SETUP | choices)
        assert response.status_code == 302, words(response)
        return code_in(response)

    def press(self, button, code, **fields):
        """Post one of a table's forms, and land where it leads."""
        return self.post(reverse(button, args=[code]), fields, follow=True)

    def room(self, code):
        return self.get(reverse("waiting_room", args=[code]))


def guest(name):
    return Visitor(create_guest(name, "127.0.0.1"))


def account(name):
    return Visitor(Player.objects.create_user(name))


def code_in(redirect):
    return redirect.url.split("/")[2]


def words(response):
    """The text of a page, as a person would read it."""
    return " ".join(unescape(strip_tags(response.text)).split())


def errors(response):
    """What a form's page says is wrong, by field."""
    return {name: " ".join(each) for name, each in response.context["form"].errors.items()}


def is_unfolded(response):
    return '<details class="fold" open>' in response.text


def labels(code):
    return [seat and seat.label for seat in tables.look(code).seats]


def connect(code, *visitors):
    """From now on exactly these visitors have the table open."""
    players = tuple(visitor.id for visitor in visitors)
    tables.act(code, Attend(Attendance("test", players)))
