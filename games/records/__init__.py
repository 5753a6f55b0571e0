"""What SQL keeps of tables: writing it, reading it back, replays and exports."""
