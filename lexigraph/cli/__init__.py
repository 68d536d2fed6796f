"""The command line. Each command is a module with a `command`, imported only when it is used."""

import importlib
import logging
import os
import signal
import sys
import warnings
from typing import Any

import click

from lexigraph import __version__
from lexigraph.errors import LexigraphError
from lexigraph.progress import log

COMMANDS = (
    "score",
    "explain",
    "languages",
    "export",
    "evaluate",
    "train",
    "predict",
    "compare",
    "study",
    "wikipedia",
    "cite",
    "download",
    "release",
    "build",
    "graph",
    "translate",
    "align",
    "sources",
    "links",
    "tune",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"lexigraph.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: log.warning("Warning: %s", message)
                super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        except (LexigraphError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("out of memory") from error


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="lexigraph")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
def cli(quiet: bool) -> None:
    """Sentiment lexicons for hundreds of languages, and a fast text scorer."""
    log.handlers[:] = [_ToStandardError()]
    log.setLevel(logging.WARNING if quiet else logging.INFO)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that drafts are cleaned up
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    cli()
