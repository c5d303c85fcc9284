"""The command line: options, printing and exit codes."""

import io
import sys
from typing import Any

import click

from nutmaze.cli import build, check, compile, inject, preview, walk
from nutmaze.errors import NutmazeError


class _Group(click.Group):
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


for _command in (
    build.init,
    build.build,
    build.install,
    preview.preview,
    walk.walk,
    inject.inject,
    inject.remove,
    check.check,
    compile.compile,
    compile.play,
):
    main.add_command(_command)
