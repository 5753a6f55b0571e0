"""Every module, function and class of a release is still found under the name that it had.

New code uses the new names: the type checker knows no others.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# "module" stands for all that it holds, but for what is listed as "module:name".
MOVED = {
    "config.backup": "config.management.backup",
    "config.daphne_protocols": "config.server.daphne_protocols",
    "config.gateway": "config.server.gateway",
    "config.party": "config.server.party",
    "config.preflight": "config.server.preflight",
    "config.server": "config.server.daphne_server",
    "config.short_frames": "config.server.short_frames",
    "config.startup": "config.server.startup",
    "config.to_postgres": "config.management.to_postgres",
    "config.turnstile": "config.server.turnstile",
    "games.api": "games.api.routes",
    "games.charts": "games.stats.charts",
    "games.cleanup": "games.records.cleanup",
    "games.codes": "games.records.codes",
    "games.consumers": "games.live.consumers",
    "games.demo": "games.records.demo",
    "games.engine.redis_commits:CommitLine": "games.engine.redis_commits:CommitConnection",
    "games.engine.snapshot:FORMAT": "games.engine.formats:FORMAT",
    "games.exports": "games.records.exports",
    "games.forms:CLOCK_RANGE": "games.setup_forms:CLOCK_RANGE",
    "games.forms:DEFAULT_SEATS": "games.setup_forms:DEFAULT_SEATS",
    "games.forms:NewTableForm": "games.setup_forms:NewTableForm",
    "games.forms:OPEN": "games.setup_forms:OPEN",
    "games.forms:SetupForm": "games.setup_forms:SetupForm",
    "games.forms:USUAL_TURN_SECONDS": "games.setup_forms:USUAL_TURN_SECONDS",
    "games.history": "games.records.writing",
    "games.history:as_datetime": "games.records.moments:as_datetime",
    "games.history:as_moment": "games.records.moments:as_moment",
    "games.history:finished_round": "games.records.restoring:finished_round",
    "games.history:new_secret": "games.records.codes:new_secret",
    "games.history:restore": "games.records.restoring:restore",
    "games.links": "games.views.links",
    "games.live.lines": "games.live.outbox",
    "games.live.lines:Line": "games.live.outbox:Outbox",
    "games.lobbies": "games.live.tables",
    "games.middleware": "games.views.middleware",
    "games.outcomes": "games.records.outcomes",
    "games.own_matches": "games.records.own_matches",
    "games.protocol": "games.api.protocol",
    "games.protocol:React": "games.api.protocol:SendEmote",
    "games.protocol:view_opening": "games.api.protocol:encode_shared",
    "games.ratings": "games.stats.ratings",
    "games.ratings:MODEL": "games.stats.skill:MODEL",
    "games.ratings:POINTS_PER_SKILL": "games.stats.skill:POINTS_PER_SKILL",
    "games.ratings:STARTING_POINTS": "games.stats.skill:STARTING_POINTS",
    "games.replays": "games.records.replays",
    "games.routing": "games.live.routing",
    "games.rules.actions:React": "games.rules.actions:SendEmote",
    "games.rules.actions:Succeed": "games.rules.actions:HandOverSeat",
    "games.rules.flow": "games.rules.course",
    "games.rules.moves:react": "games.rules.moves:send_emote",
    "games.rules.opening": "games.rules.creation",
    "games.rules.round:PASS_LIMIT": "games.rules.passing.turns:PASS_LIMIT",
    "games.rules.round:deal": "games.rules.passing.turns:deal",
    "games.rules.round:give": "games.rules.passing.turns:give",
    "games.rules.round:replay": "games.rules.passing.turns:replay",
    "games.rules.seating:succeed": "games.rules.seating:hand_over_seat",
    "games.rules.table:Fault": "games.rules.table:Redeal",
    "games.rules.table:MAX_LIMIT": "games.rules.setup:MAX_LIMIT",
    "games.rules.table:MAX_SEATS": "games.rules.setup:MAX_SEATS",
    "games.rules.table:MAX_TURN_SECONDS": "games.rules.setup:MAX_TURN_SECONDS",
    "games.rules.table:MIN_LIMIT": "games.rules.setup:MIN_LIMIT",
    "games.rules.table:MIN_SEATS": "games.rules.setup:MIN_SEATS",
    "games.rules.table:MIN_TURN_SECONDS": "games.rules.setup:MIN_TURN_SECONDS",
    "games.rules.table:TURN_SECONDS": "games.rules.setup:TURN_SECONDS",
    "games.runtime": "games.live.runtime",
    "games.stats": "games.stats.figures",
    "games.stats:HEAD_TO_HEAD": "games.stats.totals:HEAD_TO_HEAD",
    "games.stats:RECENT_MATCHES": "games.stats.totals:RECENT_MATCHES",
    "games.stats:RIVALS": "games.stats.totals:RIVALS",
    "games.views.match:Finish": "games.records.reports:Finish",
    "games.views.match:RoundReport": "games.records.reports:RoundReport",
}

_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


def _look_up(module: ModuleType, name: str) -> object:
    """What an old module answers when it is asked for a name that it does not have."""
    old, package = module.__name__, vars(module).get("__path__")
    new = MOVED.get(f"{old}:{name}") or MOVED.get(old)
    # Importing from a package asks it first, for Python's own names and for its modules.
    if not new or name.startswith("__") or (package and PathFinder.find_spec(name, package)):
        raise AttributeError(f"module {old!r} has no attribute {name!r}")
    new_module, _, new_name = new.partition(":")
    return getattr(import_module(new_module), new_name or name)


def _forwarding(name: str) -> ModuleType:
    module = ModuleType(name)
    vars(module)["__getattr__"] = partial(_look_up, module)
    return module


class _StillThere(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _forwarding(spec.name)


class _Gone(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _forwarding(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if not any(old.startswith(f"{name}:") for old in MOVED):
            sys.modules[name] = import_module(MOVED[name])  # It moved whole, so it is the same.


class Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Gone())
        spec.loader = _StillThere(name, spec.origin)
        return spec


def install() -> None:
    if not any(isinstance(finder, Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, Finder())
