"""The parts of a game's definition. Its words are in English: `games.catalogue` translates them."""

from typing import Literal, NamedTuple, TypeAlias

PassingName: TypeAlias = Literal["turns", "together", "flow"]
Signal: TypeAlias = Literal["loud", "quiet"]
FalseCall: TypeAlias = Literal["free", "caught", "forfeit"]
EndingName: TypeAlias = Literal["limit", "tiebreak", "knockout", "points", "fours"]


class Rules(NamedTuple):
    passing: PassingName
    signal: Signal
    false_call: FalseCall
    ending: EndingName
    limit: int
    no_drumming: bool = False


class Art(NamedTuple):
    """Symbols of templates/games/board_art.html, and what the game's three moments are like.

    A moment names both a sound of static/table/draw/sound.js and a movement of
    static/css/themes.css.
    """

    emblem: str  # On the call button.
    sign: str | None = None  # At a seat that has called. Without one, the seat falls asleep.
    costume: str | None = None  # On a face that is caught or out.
    token: str | None = None  # Lies in the middle, one too few, for each call to take.
    alarm: str = "chime"  # The moment that opens a loud race. A quiet one has none.
    catch: str = "wake"  # The moment when somebody is caught.
    win: str = "lullaby"  # The moment when the match is won.
    echo: str = "hush"  # Only a sound, for each later call of a loud race.


class TableWords(NamedTuple):
    """What the table page says. It fills in `%(name)s` and `%(gap)s`."""

    name: str
    call: str  # The call button's label.
    cry: str  # The headline of a loud race.
    hurry: str  # The prompt in a loud race.
    you_called: str
    they_called: str
    called: str  # Of a seat, in a list of facts.
    look_out: str  # A newcomer's hint, where the signal is quiet.
    # Why somebody was caught:
    slowest: str
    no_call: str
    lot: str
    false_call: str
    beaten: str  # With two playing.
    letters: str = ""  # The word that catches spell, a letter each unless hyphens part it.


class PageWords(NamedTuple):
    """What the server's pages say."""

    line: str  # The game in one sentence.
    # The rules page: two headings, and the picture of a race in words.
    calling: str
    losing: str
    race: str
    # The guided round: you called first, why the slowest lost, look out, and somebody has called.
    safe: str
    lost: str
    watch: str
    now: str
    # A match's record and replay, which fill in `{name}` and `{time}`.
    opens: str
    follows: str
    calls_falsely: str
    was_slowest: str
    never_called: str


class Definition(NamedTuple):
    key: str
    rules: Rules
    art: Art
    table: TableWords
    pages: PageWords
