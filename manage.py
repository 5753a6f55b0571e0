#!/usr/bin/env python3
"""Django's management commands and Sleep's own: a checkout's `sleep-game`."""

from config.cli import main

if __name__ == "__main__":
    main()
