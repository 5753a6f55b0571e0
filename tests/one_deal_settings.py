"""Settings for a server whose every table is dealt alike.

At three seats that each pass their loneliest card, the second has four of a kind once the third
has passed two or three cards, in every game.
"""

from config.settings import *  # noqa: F403
from games.rules import creation

_new_table = creation.new_table
creation.new_table = lambda code, _secret, *rest: _new_table(code, "146", *rest)
