"""The command line: options, printing and exit codes."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from nutmaze.errors import NutmazeError

# By command, the module that has it. Only that of the command in hand is imported.
_MODULES = {
    "build": "build",
    "check": "check",
    "compile": "compile",
    "init": "build",
    "inject": "inject",
    "install": "build",
    "play": "compile",
    "preview": "preview",
    "remove": "inject",
    "walk": "walk",
}


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a misspelt command all are loaded, so that click can suggest one.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            self.add_command(getattr(import_module(f"nutmaze.cli.{_MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")  # the console may not be UTF-8
        # Else on Windows click would take the * of --size 14*14 for a file pattern.
        return super().main(*args, **{"windows_expand_args": False, **kwargs})

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (NutmazeError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(getattr(error, "exit_code", 2))


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nutmaze")
def main() -> None:
    """A CS:GO maze that is new at every press of a button. Also for TF2 and CS:S.

    Start with `nutmaze play`, which works with or without the game.

    Exit status: 0 fine, 1 findings, 2 bad input.
    """
