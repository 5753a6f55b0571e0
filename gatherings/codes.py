"""Each kind of code has a length of its own, so that none can be mistaken for another's."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.db.models import Manager, Model, QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from accounts.limits import RateLimited
from games.records import codes

M = TypeVar("M", bound=Model)


class Codes(NamedTuple):
    length: int
    folder: str
    """What comes before the code in a link."""
    missing: object

    def new(self) -> str:
        return codes.new_code(self.length)

    def read(self, text: str) -> str | None:
        return codes.normalize(text, self.length, self.folder)

    def find(
        self,
        rows: Manager[M] | QuerySet[M],
        text: str,
        address: str,
        is_insider: Callable[[M], bool] = lambda row: False,
    ) -> M:
        """An address that guesses codes is refused right ones too, except where it belongs."""
        code = self.read(text)
        found = rows.filter(code=code).first() if code else None
        if found is None:
            codes.UNKNOWN_CODES.spend(address)
            raise Http404(str(self.missing))
        try:
            codes.UNKNOWN_CODES.check(address)
        except RateLimited:
            if not is_insider(found):
                raise
        return found


TOURNAMENT_CODES = Codes(7, "TOURNAMENTS", _("There is no such tournament."))
GROUP_CODES = Codes(8, "GROUPS", _("There is no such group. Its link may have been changed."))
