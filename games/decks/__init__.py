"""Decks: cards that show pictures, sums or words in place of ranks. See docs/decks.md."""
