import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games import bot_names
from games.rules import bots
from games.rules.table import Level
from tests.games.matches import Match, accounts
from tests.games.visitors import Visitor

pytestmark = pytest.mark.usefixtures("runtime")

ITALIAN = {"HTTP_ACCEPT_LANGUAGE": "it"}


def test_the_pages_and_the_scripts_can_translate_every_name(client):
    names = list(dict.fromkeys(name for level in Level for name in bots.names_for(level)))
    assert list(bot_names.NAMES) == names
    assert '"Fox": "Volpe"' in client.get("/learn/", **ITALIAN).text


def test_bots_have_italian_names_on_italian_pages_and_people_keep_theirs():
    [wolf] = accounts("Wolf")
    visitor = Visitor(wolf, **ITALIAN)
    code = Match(wolf, "easy", "expert").catch(1).code
    lobby = visitor.open_table(seat_2="easy", seat_3="expert")
    pages = [
        reverse("home"),
        reverse("waiting_room", args=[lobby]),
        reverse("history"),
        reverse("history") + "?opponent=ghi",
        reverse("match", args=[code]),
        reverse("replay", args=[code, 1]),
    ]
    for page in pages:
        text = strip_tags(re.sub("(?s)<script.*?</script>", "", visitor.get(page).text))
        found = set(re.findall("Dormouse|Fox|Lupo|Ghiro|Volpe", text))
        assert found == {"Ghiro", "Volpe"}, page

    record = visitor.get(f"/api/v1/matches/{code}").json()
    assert [seat["name"] for seat in record["seats"]] == ["Wolf", "Dormouse", "Fox"]
