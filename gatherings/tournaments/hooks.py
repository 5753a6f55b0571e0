"""What a tournament with a list of names asks of the app that keeps the list.

Each signal has one receiver, and `ask` gives its answer.
"""

from typing import Any

from django.dispatch import Signal

# (organiser, code, choices) Open a tournament for the list with that code, and return it.
opening_requested = Signal()

# (tournament) Return the names that nobody has taken, as `ListedName`s.
free_names_requested = Signal()

# (key, player, names, address, by_token) Enter the player under the names with these ids. Return
# the entrant.
names_picked = Signal()

# (entrant) Their player has left, or the organiser has taken the name from them.
names_given_up = Signal()

# (request, tournament, context) Return its page, in place of the usual one with that context.
page_requested = Signal()


def ask(signal: Signal, **facts: Any) -> Any:
    ((_receiver, answer),) = signal.send(None, **facts)
    return answer
