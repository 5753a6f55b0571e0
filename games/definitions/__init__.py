"""What makes each game itself. Plain data, so that the rules can read it without Django."""
