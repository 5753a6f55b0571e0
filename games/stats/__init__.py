"""What is worked out from the records: figures, charts and ratings."""
