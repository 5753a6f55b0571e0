"""One process's part in live play: its sockets, its link to the others, and its chores."""
