"""Tournaments and groups. They use `games`, which knows nothing of them."""
