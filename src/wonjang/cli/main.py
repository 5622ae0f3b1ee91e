"""The entry point: mounts the commands, and turns each error into a message and exit code 2."""

import io
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from wonjang.cli.terminal import warn
from wonjang.errors import WonjangError

USAGE_ERROR = 2

# Each command and the module that defines it. Only the module that is called is imported, to start quickly.
COMMANDS: dict[str, str] = {
    "ask": "ask",
    "memo": "memo",
    "search": "search",
    "corpus": "corpus",
    "show": "show",
    "check": "check",
    "cited-by": "cited_by",
    "serve": "serve",
    "mcp": "mcp",
    "audit": "audit",
    "eval": "eval",
    "review": "review",
    "log": "log",
    "policy": "policy",
    "calibrate": "policy",
    "token": "token",
}


def build_app(modules: Iterable[str] = COMMANDS.values()) -> typer.Typer:
    # Tracebacks must not print local variables, which hold clients' documents.
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        callback=_root,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in dict.fromkeys(modules):
        app.add_typer(import_module(f"wonjang.cli.{module}").app)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    called = COMMANDS.get(arguments[0]) if arguments else None
    try:
        build_app([called] if called else COMMANDS.values())(arguments, prog_name="wonjang")
    except (WonjangError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            warn(f"오류: 파일을 열 수 없습니다({error.filename}): {error.strerror}")
        else:
            warn(f"오류: {error}")
        sys.exit(USAGE_ERROR)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"wonjang {version('wonjang')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="버전을 표시합니다.")] = False,
) -> None:
    """읽은 법령과 판례만으로 답하고, 문서의 인용을 하나하나 검증합니다."""
