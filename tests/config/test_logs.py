import asyncio
import logging

import pytest
from django.http import HttpResponse
from django.utils.log import log_response

from config.logs import OneLineFormatter, RepeatFilter, SameLineFilter
from games.decks.models import CODE_LENGTH
from gatherings.classes.roster import CLASS_CODES
from gatherings.codes import GROUP_CODES, TOURNAMENT_CODES


@pytest.mark.parametrize(
    ("folder", "length"),
    [
        ("decks", CODE_LENGTH),
        ("classes", CLASS_CODES.length),
        ("groups", GROUP_CODES.length),
        ("tournaments", TOURNAMENT_CODES.length),
    ],
)
def test_a_failed_requests_path_is_logged_without_its_code(folder, length):
    record = logging.makeLogRecord({"msg": f"Forbidden: /{folder}/{'k' * length}/edit/"})
    assert OneLineFormatter().format(record).endswith(f"Forbidden: /{folder}/…/edit/")


def test_an_outage_does_not_add_a_line_for_every_request(rf, caplog):
    for status in (503, 500):
        log_response(str(status), response=HttpResponse(status=status), request=rf.get("/"))
    assert caplog.messages == ["500"]


def test_a_request_whose_visitor_left_is_no_error(caplog):
    for error in (asyncio.CancelledError(), KeyError()):
        logging.getLogger("asyncio").error(type(error).__name__, exc_info=error)
    assert caplog.messages == ["KeyError"]


def test_a_line_is_repeated_ten_times_a_minute_unless_it_is_an_error():
    repeats = RepeatFilter()

    def kept(count, at=0, line=1, level=logging.INFO):
        fields = {"msg": "table %s", "args": ("A",), "created": at, "lineno": line}
        records = [logging.makeLogRecord(fields | {"levelno": level}) for _ in range(count)]
        return [record.getMessage() for record in records if repeats.filter(record)]

    last = "table A (more like this are left out for up to a minute)"
    assert kept(500) == [*["table A"] * 9, last]
    assert kept(1, at=59) == []
    assert kept(1, line=2) == ["table A"]
    assert len(kept(50, level=logging.ERROR)) == 50
    assert kept(1, at=60) == ["table A"]
    kept(500, at=60)
    assert kept(1, at=-3600) == ["table A"]


def test_the_same_line_is_said_once_a_minute_even_if_the_clock_is_set_back():
    same_lines = SameLineFilter()
    records = [logging.makeLogRecord({"msg": "full", "created": at}) for at in (0, 59, -3600)]
    assert list(map(same_lines.filter, records)) == [True, False, True]
