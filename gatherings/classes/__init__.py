"""A teacher's classes: lists of pupils, who have no accounts."""
