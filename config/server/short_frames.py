"""Whole, small text frames and empty pings are nearly all the traffic, and skip general code.

RFC 6455, section 5.2, has their layout.
"""

import struct

FINAL_TEXT_FRAME = 0x81
MASKED = 0x80
MAX_SHORT_LENGTH = 125
EMPTY_PING = bytes([0x89, 0])
_EMPTY_PONG_HEADER = bytes([0x8A, MASKED])
_short_header = struct.Struct("!BB").pack
_long_header = struct.Struct("!BBH").pack


def text_in(data: bytes) -> str | None:
    """The text, if `data` is exactly one masked text frame of up to 125 bytes."""
    length = len(data) - 6
    if not (0 < length <= MAX_SHORT_LENGTH and data[0] == FINAL_TEXT_FRAME):
        return None
    if data[1] != MASKED | length:
        return None
    mask = (data[2:6] * (length // 4 + 1))[:length]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    try:
        return payload.decode()
    except UnicodeDecodeError:
        return None


def is_empty_pong(data: bytes) -> bool:
    """Whether `data` is exactly one masked answer to `EMPTY_PING`."""
    return len(data) == masked_size(0) and data.startswith(_EMPTY_PONG_HEADER)


def frame_of(text: str) -> bytes | None:
    """The frame, unless `text` takes 64 KiB or more."""
    payload = text.encode()
    length = len(payload)
    if length <= MAX_SHORT_LENGTH:
        return _short_header(FINAL_TEXT_FRAME, length) + payload
    if length <= 0xFFFF:
        return _long_header(FINAL_TEXT_FRAME, MAX_SHORT_LENGTH + 1, length) + payload
    return None


def masked_size(length: int) -> int:
    """The fewest bytes in which a client can send a frame with a payload of `length`."""
    return length + (6 if length <= MAX_SHORT_LENGTH else 8 if length <= 0xFFFF else 14)
