"""How other apps add to the game's pages and chores, without being imported by it."""

from django.dispatch import Signal

# (request, and what the template passes) Sent by `{% slot %}`, with the slot's name, one word,
# as sender. Receivers return the HTML that goes there, or None.
slot_drawn = Signal()

# (request, text) From the code box. A receiver that knows this kind of code returns the address
# that it leads to, or raises Http404. The others return None.
code_typed = Signal()

# (before) Receivers delete what was left before it began, and has been over since then.
unplayed_expiring = Signal()

# () Before idle guests are deleted. Receivers return a query of the ids of players to keep.
guests_expiring = Signal()

# (game, chances, fours) In the transaction that records a round, so what receivers write is
# committed with it, and only once. `fours` are the seats that earned one.
round_recorded = Signal()

# (game) Once the end of a table is committed to the record. A process that dies may not send it.
match_settled = Signal()

# (game, player) Receivers return True if the player took part in an event that the match was in.
took_part = Signal()

# (live) On the event loop, when a process starts serving. Receivers return a list of `Chore`s.
chores_requested = Signal()

# (setup, seats) Before a table with a deck is opened or started. The receiver returns the setup
# with that deck as it is now.
newest_deck_requested = Signal()

# (code) Before somebody is seated at a table, or at its rematch. Receivers return a list of the ids
# of players who may not be.
barred_players_requested = Signal()
