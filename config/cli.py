"""The `sleep-game` command."""

import argparse
import gc
import logging
import os
import sys
from collections.abc import Callable
from functools import partial

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    call_command,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.db import DatabaseError

from config import VERSION, data_folder
from config.server import party, preflight, startup
from games.live import capacity

LISTED_COMMANDS = ("backup", "restore", "copy-to-postgres")
"""The management commands that `--help` describes. Asking for their help touches no data."""
EPILOG = """\
Django's management commands work too, such as `sleep-game createsuperuser`.
`sleep-game help` lists them.

settings, from the environment (docs/hosting.md has them all):
  SLEEP_DATA_DIR     holds the database and the secret key (default: your data folder)
  SLEEP_PUBLIC_URL   the site's address behind a reverse proxy
  DATABASE_URL       PostgreSQL instead of SQLite
  REDIS_URL          Redis, so that several servers make one site
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    parser, own_commands = _parser()
    words = sys.argv[1:] or ["--help"]
    try:
        if words[0] in own_commands or words[0].startswith("-"):
            options = vars(parser.parse_args(words))
            options.pop("run")(**options)
        else:
            manage(words)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def serve(host: str, port: int) -> None:
    gc.disable()  # Starting makes many objects and little garbage. config.asgi turns it on again.
    # In this order, and before Django: daphne makes its loop on import, and gives it to Twisted.
    startup.prefer_uvloop()
    from config.server import daphne_server

    preflight.check_port(host, port)
    if not settings.SLEEP_PUBLIC_URL and not settings.SLEEP_LAN_URL:
        settings.SLEEP_LAN_URL = party.lan_url(host, port)
    django.setup()
    with data_folder.naming_a_full_disk(settings.DATA_DIR):
        startup.claim_embedded_site()
        preflight.check_redis()
        preflight.check_database()
        if startup.is_empty():
            print(startup.notice_of_new_site(), flush=True)
        startup.migrate()
    hint = "" if startup.has_an_operator() else startup.how_to_get_in()
    daphne_server.allow_many_sockets()
    from config.asgi import application

    daphne_server.run(
        application, host, port, on_ready=lambda: print(hint + greeting(host, port), flush=True)
    )


def greeting(host: str, port: int) -> str:
    everywhere = host in ("0.0.0.0", "::")
    here = party.url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    lines = [f"Sleep is ready at {here}/ (Ctrl+C stops it)", f"Its data is in {settings.DATA_DIR}"]
    if settings.SLEEP_PUBLIC_URL:
        lines.append(f"Players come through {settings.SLEEP_PUBLIC_URL}/")
    elif settings.SLEEP_LAN_URL:
        lines.append(f"On the same network, open {settings.SLEEP_LAN_URL}/")
        lines.append(party.qr_code(f"{settings.SLEEP_LAN_URL}/"))
    elif everywhere:
        lines.append("This machine is on no network. Join one and start again to invite others.")
    else:
        lines.append("To let phones on your network join, start it with --host 0.0.0.0")
    if few_files := capacity.of_this_process().notice():
        lines.append(few_files)
    return "\n".join(lines)


def manage(words: list[str]) -> None:
    if words[0] == "runserver":
        raise CommandError("runserver has no WebSockets. Use `serve` instead.")
    django.setup()
    if words[0] not in (*get_commands(), "help", "version"):
        raise CommandError(f"There is no command {words[0]!r}. See `sleep-game --help`.")
    # It would log each attempt to connect. The check below gives the reason once.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
    try:
        with data_folder.naming_a_full_disk(settings.DATA_DIR):
            execute_from_command_line(["sleep-game", *words])
    except DatabaseError:
        preflight.check_database()
        startup.refuse_later_release()
        if words[0] != "migrate":
            startup.refuse_unmigrated()
        raise


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="sleep-game",
        description="Host Sleep, the reflex card game also known as Pig, Spoons or Donkey.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, run: Callable[..., None], summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        command.set_defaults(run=run)
        return command

    command = add("serve", serve, "migrate the database, then serve the site")
    command.add_argument(
        "--host",
        type=lambda text: text.strip(" []") or "127.0.0.1",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets phones on your network join, "
        "and prints a QR code for them (default: %(default)s)",
    )
    command.add_argument(
        "--port", type=_port, default=8000, help="the port to listen on (default: %(default)s)"
    )
    for name in LISTED_COMMANDS:
        listed = load_command_class("config", name)
        summary = f"{listed.help[0].lower()}{listed.help[1:-1]}"
        listed.add_arguments(add(name, partial(_call, name), summary))  # type: ignore[arg-type]
    return parser, list(commands.choices)


def _call(name: str, **positionals: object) -> None:
    django.setup()
    with data_folder.naming_a_full_disk(settings.DATA_DIR):
        # After "--", a file may have a name like an option's.
        call_command(name, *(["--", *positionals.values()] if positionals else []))


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)
