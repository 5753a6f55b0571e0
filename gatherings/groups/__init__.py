"""A name and a link for people who play again next week."""
