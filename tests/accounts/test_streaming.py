import json
import secrets
import zlib

import pytest
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone, translation

from accounts import streaming
from accounts.models import Player

pytestmark = pytest.mark.django_db


async def test_a_download_is_sent_as_it_is_made_and_as_one_gzip_file(rf):
    lines = [secrets.token_hex(500) for _ in range(4000)]  # Python 3.14's gzip holds 512 KiB.
    unread = iter(lines)
    compress = GZipMiddleware(lambda request: streaming.as_json({"lines": unread}, "test.json"))
    response = compress(rf.get("/", headers={"accept-encoding": "gzip"}))
    browser = zlib.decompressobj(wbits=31)  # Like a browser, it stops after one gzip file.

    text, left = b"", []
    async for chunk in response:
        text += browser.decompress(chunk)
        left.append(unread.__length_hint__())

    assert json.loads(text) == {"lines": lines}
    assert len(set(left)) > 5


def test_a_download_keeps_the_viewers_zone_and_language():
    def chunks():
        yield f"{timezone.get_current_timezone_name()} {translation.get_language()}".encode()

    with timezone.override("Europe/Rome"), translation.override("it"):
        response = streaming.Download(chunks(), "test.txt", "text/plain")

    assert response.getvalue() == b"Europe/Rome it"


def test_batches_give_every_row(monkeypatch):
    monkeypatch.setattr(streaming, "BATCH", 2)
    made = [Player.objects.create(name="Bo", is_guest=True) for _ in range(5)]

    assert list(streaming.in_batches(Player.objects.all())) == made
