"""Runs the rules over a shared store. Imports the rules, and nothing of Django."""
