"""Whatever is sent, only named refusals come out."""

import json

from django.core.exceptions import ValidationError
from django.test import RequestFactory
from hypothesis import given, settings
from hypothesis import strategies as st

from games import codes, rules
from games.api import protocol, routes
from games.rules import creation
from games.rules.actions import Start
from games.rules.refusals import Refusal
from games.rules.setup import Setup
from games.rules.table import Level, Person, Timing
from games.web import refusals
from games.web.endpoints import parse

seeded = settings(derandomize=True, max_examples=400, deadline=None, database=None)

any_text = st.text(st.characters(), max_size=30)
words = st.sampled_from(["easy", "wave", "KS", "pass", "call"])
scalars = st.none() | st.booleans() | st.integers() | st.integers(0, 6) | st.floats() | any_text
values = st.recursive(
    scalars | words, lambda inner: st.lists(inner) | st.dictionaries(any_text, inner), max_leaves=6
)


def documents(fields, **required):
    """JSON that is nearly right, JSON that is anything, and bytes."""
    near = st.fixed_dictionaries(required, optional=dict.fromkeys(fields, scalars | words | values))
    return (near | values).map(lambda value: json.dumps(value).encode()) | st.binary()


kinds = ["pass", "call", "ready", "ping", "react", "pause", "resume", "end", "answer_claim"]
frames = documents(
    ["id", "passes", "card", "reaction_ms", "name", "claim", "granted"],
    type=st.sampled_from(kinds),
    round=st.just(1) | scalars,
)
lobby = creation.new_table("ABCDEF", "s", Person(1, "Ada"), [Level.EASY], Setup(), Timing(), 0)
dealt = rules.apply(lobby, Start(1), 0).table


@seeded
@given(frames)
def test_a_frame_is_understood_or_refused_in_valid_json(data):
    frame = data.decode(errors="replace")
    try:
        message = protocol.parse(frame)
    except protocol.BadMessage as error:
        answer = protocol.refusal_frame(protocol.id_of(frame), "bad_message", str(error))
    else:
        answer = protocol.pong_frame(message.id)
        if isinstance(message, protocol.Request):
            assert rules.apply(dealt, message.action(1), 0).refusal in (None, *Refusal)
    assert json.loads(answer.encode(), parse_constant=lambda name: 1 / 0)["type"]


@seeded
@given(documents(["seats", "limit", "bots", "turn_seconds", "public", "name", "fill"]))
def test_a_body_is_understood_or_invalid(body):
    for shape in (routes.NewGuest, routes.NewTable, routes.StartOptions):
        try:
            outcome = parse(body, shape)
            if isinstance(outcome, routes.NewTable):
                outcome.checked_setup()
        except ValidationError as error:
            outcome = refusals.answer(RequestFactory().post("/api/"), refusals.as_declined(error))
            assert json.loads(outcome.content)["error"]["message"]
        if isinstance(outcome, routes.NewTable):
            assert len(outcome.bots) < outcome.seats <= 6


@seeded
@given(st.text(st.characters()))
def test_any_text_is_a_code_or_nothing(text):
    code = codes.normalize(text)
    assert code is None or (len(code) == 6 and code.isascii() and code.isalnum())
