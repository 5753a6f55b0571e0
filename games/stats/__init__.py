"""What is worked out from the records: figures, charts and the leaderboard."""
