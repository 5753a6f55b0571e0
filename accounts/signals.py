"""How other apps follow what happens to a player. None is sent inside a transaction."""

from django.dispatch import Signal

# (player_id) A session or a token of this player may have stopped being valid.
credentials_changed = Signal()

# (predecessor, successor) Before a guest is merged into an account and deleted. Also, with the
# same player as both, after a change of name, or a guest's sign-up.
player_succeeded = Signal()

# (player) After a change of face. It shows in what is still going on: records keep the old one.
face_chosen = Signal()

# (player) Before a player is deleted.
player_leaving = Signal()

# (player) Before that, while they still have their seats: take back what was only lent to them.
before_player_leaves = Signal()

# (player) Receivers return a dictionary, to be merged into the player's download. A list that
# grows with the player's history is given as an iterator, and is read while the file is sent.
data_requested = Signal()

# (player) Before a guest changes hands or leaves a browser. Receivers return a list of phrases for
# what the player has, such as "3 matches".
belongings_requested = Signal()

# (bearer, name) Take back this name that a host or an organiser gave, or with None every one.
given_name_reset = Signal()

# (giver_id, name) Replace the name of the groups that this player called so.
group_name_reset = Signal()

# (code) An operator orders that this reported deck be deleted.
deck_deletion_ordered = Signal()
