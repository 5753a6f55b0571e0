"""The table socket's messages, in and out. docs/interface.md describes them."""

import json
import math
from enum import IntEnum
from typing import Annotated, Any, Literal, TypeAlias, TypedDict, get_type_hints

import msgspec

from games.rules import actions
from games.rules.table import EmoteName
from games.rules.view import OwnView, SeatView, SharedView

MAX_MESSAGE_BYTES = 4096
FRAMES_PER_SECOND = 30
FRAME_BURST = 60

Id: TypeAlias = int | float | str | None
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0)]


class Close(IntEnum):
    BAD_TOKEN = 4401
    FORBIDDEN = 4403
    """The player is banned, or the seat that was asked for is not theirs."""
    UNKNOWN_TABLE = 4404
    TOO_LARGE = 4413
    TOO_MANY = 4429
    COME_BACK = 4503


class Message(msgspec.Struct, tag_field="type", kw_only=True, gc=False):
    id: Id = None


class Ping(Message, tag="ping"):
    steady: bool = False


class Request(Message):
    """A message that asks something of the table."""

    def action(self, player: int) -> actions.Action:
        raise NotImplementedError


class Pass(Request, tag="pass"):
    round: Count
    passes: Count
    card: str
    deal: Count | None = None

    def action(self, player: int) -> actions.Action:
        return actions.Pass(player, self.round, self.passes, self.card, self.deal)


class Call(Request, tag="call"):
    round: Count
    reaction_ms: Annotated[float, msgspec.Meta(ge=0)] | None = None
    deal: Count | None = None

    def action(self, player: int) -> actions.Action:
        return actions.Call(player, self.round, self.reaction_ms, self.deal)


class Ready(Request, tag="ready"):
    round: Count

    def action(self, player: int) -> actions.Action:
        return actions.Ready(player, self.round)


class Here(Request, tag="here"):
    def action(self, player: int) -> actions.Action:
        return actions.Here(player)


class SendEmote(Request, tag="react"):
    name: EmoteName

    def action(self, player: int) -> actions.Action:
        return actions.SendEmote(player, self.name)


class Pause(Request, tag="pause"):
    def action(self, player: int) -> actions.Action:
        return actions.SetPause(player, True)


class Resume(Request, tag="resume"):
    def action(self, player: int) -> actions.Action:
        return actions.SetPause(player, False)


class End(Request, tag="end"):
    def action(self, player: int) -> actions.Action:
        return actions.End(player)


class AnswerClaim(Request, tag="answer_claim"):
    claim: Count
    granted: bool

    def action(self, player: int) -> actions.Action:
        return actions.AnswerClaim(player, self.claim, self.granted)


ClientMessage: TypeAlias = (
    Ping | Pass | Call | Ready | Here | SendEmote | Pause | Resume | End | AnswerClaim
)


class RefusalMessage(TypedDict):
    type: Literal["refused"]
    id: Id
    code: str
    message: str


class Pong(TypedDict):
    type: Literal["pong"]
    id: Id


def _any_fields_of(whole: type, name: str) -> Any:
    return TypedDict(name, get_type_hints(whole), total=False)  # type: ignore[operator]


SeatChanges = _any_fields_of(SeatView, "SeatChanges")
SharedChanges = _any_fields_of(SharedView, "SharedChanges")


class Changes(OwnView, SharedChanges):  # type: ignore[misc, valid-type]
    """What differs from the last view. It is sent only to a socket opened with `?changes`."""

    type: Literal["changes"]
    seats: dict[int, SeatChanges]  # type: ignore[valid-type]


class ListChanged(TypedDict):
    type: Literal["changed"]


class BadMessage(Exception):
    """Says what is wrong, for the author of the program that sent it."""


_decoder = msgspec.json.Decoder(ClientMessage)
_encoder = msgspec.json.Encoder()


def is_too_large(frame: str | bytes) -> bool:
    if isinstance(frame, str) and not frame.isascii():
        frame = frame.encode(errors="replace")
    return len(frame) > MAX_MESSAGE_BYTES


def parse(frame: str | bytes) -> Ping | Request:
    if isinstance(frame, bytes):
        raise BadMessage("expected a text frame")
    try:
        message: Ping | Request = _decoder.decode(frame)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadMessage(str(error)[:200]) from None
    return message


def id_of(frame: str | bytes) -> Id:
    """The `id` of a frame that is refused unread, if one can be made out."""
    try:
        found = json.loads(frame)["id"] if isinstance(frame, str) else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    if isinstance(found, float) and not math.isfinite(found):
        return None
    return found if isinstance(found, int | float | str) else None


def encode_shared(shared: SharedView) -> str:
    """The large part of a frame, which is encoded once for many."""
    return _encoder.encode(shared).decode()[:-1] + ","


def encode_changes(changes: dict[str, Any]) -> str:
    """To take the place of `encode_shared`."""
    return '{"type":"changes",' + _encoder.encode(changes).decode()[1:-1] + ","


def view_frame(shared: str, own: OwnView) -> str:
    return shared + _encoder.encode(own).decode()[1:]


def refusal_frame(id: Id, code: str, message: str) -> str:
    return json.dumps(RefusalMessage(type="refused", id=id, code=code, message=message))


def pong_frame(id: Id) -> str:
    return json.dumps(Pong(type="pong", id=id))


LIST_CHANGED_FRAME = json.dumps(ListChanged(type="changed"))
