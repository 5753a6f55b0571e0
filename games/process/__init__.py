"""What each server process runs behind its sockets: the engine, SQL's threads and the chores."""
