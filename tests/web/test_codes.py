"""Making codes, and the limit on wrong ones."""

import pytest

from games.records import codes
from tests.web.visitors import guest

pytestmark = pytest.mark.usefixtures("runtime")


def test_a_code_that_is_taken_is_drawn_again(monkeypatch):
    taken = guest("Ada").open_table()
    drawn = iter([taken, "K7QX2M"])
    monkeypatch.setattr(codes, "new_code", lambda length: next(drawn))
    assert guest("Bob").open_table() == "K7QX2M"
