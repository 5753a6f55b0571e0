"""Heats and a final, for more people than one table seats."""
