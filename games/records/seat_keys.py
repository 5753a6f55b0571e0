"""A guest's seat key: typed in another browser, it stands for the cookie that they lost."""

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit
from games.records.codes import ALPHABET, LENGTH, normalize

WRONG_KEYS = Limit(
    "wrong-seat-keys",
    20,
    600,
    _("Too many wrong seat keys from this network: 20 in ten minutes. Wait a little."),
)


def key_of(player: int) -> str:
    """The same at every table, so that a parent need note it only once."""
    digest = salted_hmac("seat key", str(player), algorithm="sha256").digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LENGTH])


def is_key_of(player: int, typed: str, address: str) -> bool:
    WRONG_KEYS.spend(address)
    is_right = constant_time_compare(normalize(typed) or "", key_of(player))
    if is_right:
        WRONG_KEYS.refund(address)
    return is_right
