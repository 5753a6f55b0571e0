"""What load balancers and monitoring ask."""

import logging

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis.exceptions import RedisError

from games.engine import redis_trial
from games.engine.errors import Unavailable
from games.engine.redis_clients import SharedPool, explain
from games.live import runtime
from games.process.database import OUTAGES, is_disk_full, outage_behind

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = trouble_now()
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain", status=503 if trouble else 200)


def trouble_now() -> str | None:
    try:
        live = runtime.current()
        if live.is_draining:
            return "shutting down"
        if is_disk_full():
            logger.warning("unhealthy: the disk that holds %s is full", settings.DATA_DIR)
            return "the disk is full"
        live.call(live.store.versions(["health"]))
        if settings.REDIS_URL:
            redis_trial.run(SharedPool.from_url(settings.REDIS_URL))
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Unavailable as error:
        logger.warning("unhealthy: %s", str(error))
        return "live tables are out of reach"
    except RedisError as error:
        logger.warning("unhealthy: Redis: %s", explain(error))
        return "Redis cannot host a match"
    except OUTAGES as error:
        logger.warning("unhealthy: %s", outage_behind(error))
        return "the database is out of reach"
    return None if live.can_write else "storage takes no writes"


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    live = runtime.current()
    if live.metrics is None:
        raise Http404
    sockets = sum(len(here.sockets) for here in live.connected_tables)
    page = live.metrics.render(sockets, live.call(live.store.census()))
    return HttpResponse(page, "text/plain; version=0.0.4; charset=utf-8")
