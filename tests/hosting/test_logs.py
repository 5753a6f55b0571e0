import logging

from config.logs import RepeatFilter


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
