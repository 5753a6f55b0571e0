"""The server: daphne, what every connection passes first, and the checks before it starts."""
