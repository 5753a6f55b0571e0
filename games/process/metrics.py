"""Prometheus metrics, for SLEEP_METRICS=on."""

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest

from games.engine.store import Census

BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.action_seconds = Histogram(
            "sleep_action_seconds",
            "From reading a socket's message to its commit or refusal",
            buckets=BUCKETS,
            registry=registry,
        )
        self.timer_lateness_seconds = Histogram(
            "sleep_timer_lateness_seconds",
            "How long after it was due a bot or clock was attended to",
            buckets=BUCKETS,
            registry=registry,
        )
        self._sockets = Gauge("sleep_sockets", "Table sockets of this process", registry=registry)
        self._tables = Gauge("sleep_tables", "Live tables of the whole site", registry=registry)
        self._unwritten = Gauge(
            "sleep_unwritten_rounds",
            "Rounds and lobby changes of the whole site that wait for the database",
            registry=registry,
        )

    def render(self, sockets: int, census: Census) -> bytes:
        self._sockets.set(sockets)
        self._tables.set(census.tables)
        self._unwritten.set(census.unwritten)
        return generate_latest(self._registry)
