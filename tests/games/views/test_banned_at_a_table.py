"""A socket whose player has lost their session is told whether it was a ban."""

from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import pytest

from accounts import moderation
from accounts.models import Player
from games.live.identity import Credentials
from games.live.revocation import check_sockets
from tests.games.visitors import guest, words


@pytest.mark.parametrize(("is_banned", "close_code"), [(True, 4403), (False, 4503)])
def test_a_ban_closes_a_browsers_socket_with_its_own_code(runtime, is_banned, close_code):
    bo = guest("Bo")
    credentials = Credentials(session_key=bo.session.session_key)
    socket = SimpleNamespace(player=bo.id, owner=None, credentials=credentials, outbox=AsyncMock())
    tables = MagicMock(reconcile=AsyncMock())
    tables.__iter__.return_value = [SimpleNamespace(code="AAAAAA", sockets=[socket])]
    moderation.ban(Player.objects.get()) if is_banned else bo.logout()

    runtime.call(check_sockets(tables, runtime.database, runtime.tasks))

    socket.outbox.close.assert_called_once_with(close_code)


def test_somebody_who_was_offline_at_the_ban_is_told_once_by_the_next_page(runtime):
    bo = guest("Bo")
    page = f"/t/{bo.open_table()}/"
    moderation.ban(Player.objects.get())
    assert ["has blocked you" in words(bo.get(page)) for _ in range(2)] == [True, False]
