"""How the site says no, to a page, a program or a socket."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Declined(Exception):
    """A request that is understood and will not be done. `games.web.refusals` answers it.

    `status` and `code` are for programs, and part of the public interface. `message` is for people.
    """

    def __init__(
        self, status: int, code: str, message: "StrOrPromise", retry_after: int = 0
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.retry_after = retry_after


def invalid(message: "StrOrPromise") -> Declined:
    """For what was sent, where no form's field can show the problem."""
    return Declined(400, "invalid", message)
