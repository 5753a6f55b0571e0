"""Asks Redis for everything that hosting a match takes, and changes nothing there."""

from typing import Any

from .redis_clients import LAYER_PREFIX

KEY = "sleep:trial"
CHANNELS = ("sleep:alive:trial", f"{LAYER_PREFIX}__group__trial", f"{LAYER_PREFIX}specific.trial")
COMMANDS = (
    f"EVALSHA {'0' * 40} 0",
    "TIME",
    f"PUBLISH {CHANNELS[1]} 0",
    f"PUBSUB NUMSUB {CHANNELS[0]}",
    *(f"{name} {KEY}" for name in ("GET", "DEL", "EXISTS", "HLEN", "LLEN", "SMEMBERS")),
    *(f"{name} {KEY} 0" for name in ("SET", "INCRBY", "HGET", "HMGET", "HDEL")),
    *(f"{name} {KEY} 0" for name in ("EXPIRE", "RPUSH", "SADD", "SREM", "ZREM")),
    *(f"{name} {KEY} 0 0" for name in ("HSET", "LRANGE", "LREM", "ZADD", "ZRANGEBYSCORE")),
)
"""Every command of the store, its scripts, the channel layer and the cache."""


def run(pool: Any) -> None:
    """Raise Redis's refusal, if it has one."""
    connection = pool.get_connection()
    try:
        connection.retry.call_with_retry(
            lambda: _try_everything(connection), lambda _: connection.disconnect()
        )
    except BaseException:
        connection.disconnect()  # It may be in a transaction, with answers unread.
        raise
    finally:
        pool.release(connection)


def _try_everything(connection: Any) -> None:
    # A cluster refuses this, because the keys are in different slots.
    _ask(connection, ["EVAL", "return 1", "2", KEY, f"{KEY}:other"])
    _ask(connection, *([verb, name] for name in CHANNELS for verb in ("SUBSCRIBE", "UNSUBSCRIBE")))
    # Redis judges a command as it queues it: rights, memory, its disk and whether it is a replica.
    _ask(connection, ["MULTI"], ["EXEC"], ["MULTI"])
    _ask(connection, *map(str.split, COMMANDS), ["DISCARD"])


def _ask(connection: Any, *commands: list[str]) -> None:
    connection.send_packed_command(connection.pack_commands(commands))
    for _ in commands:
        connection.read_response()
