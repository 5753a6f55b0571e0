"""Whether a Redis can host the site. Each refusal is one line that says what is needed."""

import logging
import re
from contextlib import suppress
from functools import cache

from django.core.management import CommandError
from redis import Redis
from redis.exceptions import OutOfMemoryError, RedisError, ResponseError

from games.engine import redis_trial
from games.engine.redis_clients import DEMOTED, SharedPool, explain

logger = logging.getLogger(__name__)

NEEDS = {
    r"(?i)cluster|CROSSSLOT|MOVED": "a Redis without cluster mode",
    r"(?i)\beval|script": "Lua scripts: allow EVAL and EVALSHA (+@scripting)",
    r"(?i)channel|subscribe|publish|pubsub": "pub/sub (+@pubsub) on its channels (&sleep*)",
    r"NOPERM|NoPermission": "that command, on its keys (~sleep:*)",
    r"unknown command": "that command",
}
"""By the words of a refusal that no wait will end."""


class NotNow(CommandError):
    """What may pass by itself, such as a restart or a failover."""


@cache  # A Redis that has passed is not tried again: `serve` and the ASGI application both ask.
def require_now(url: str) -> None:
    try:
        redis_trial.run(SharedPool.from_url(url))
    except OutOfMemoryError:
        pass  # A server makes room, by recording and dropping finished tables.
    except (RedisError, OSError) as error:
        raise _refusal(error) from None
    except (TypeError, ValueError):
        # Their words would quote the option, which may be the rest of a password.
        raise CommandError(
            "REDIS_URL has an option that redis-py does not take. "
            "Remove it, or percent-encode the password."
        ) from None


def require_suitable(url: str) -> None:
    """A Redis that is only away is waited for, and /healthz tells of it meanwhile."""
    with suppress(NotNow):
        require_now(url)


def _refusal(error: Exception) -> CommandError:
    words = explain(error)
    if isinstance(error, DEMOTED):
        return NotNow(f"Redis is a replica ({words}). Give REDIS_URL the primary's address.")
    if isinstance(error, ResponseError):
        for pattern, need in NEEDS.items():
            if re.search(pattern, words):
                return CommandError(
                    f"The Redis at REDIS_URL refuses ({words}). Sleep needs {need}."
                )
        return NotNow(f"Redis cannot host a match ({words}). Mend that, or correct REDIS_URL.")
    return NotNow(
        f"Cannot reach Redis ({words}). Start it or correct REDIS_URL; "
        "a single server also runs without it."
    )


def warn_of_eviction(url: str) -> None:
    # By INFO, because providers deny CONFIG. One that denies this too is not at fault.
    with suppress(RedisError, OSError):
        memory = Redis(connection_pool=SharedPool.from_url(url)).info("memory")
        policy = str(memory.get("maxmemory_policy"))
        if policy.startswith("allkeys"):
            logger.warning(
                "Redis's maxmemory-policy is %s, which drops live tables when it is full. "
                "Set it to noeviction.",
                policy,
            )
