"""Looking back: a player's matches, a match's page, its replays and downloads."""
