"""Finds `templates/` and `squirrel/`: inside an installed package, else at the checkout's top."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2

from nutmaze.literals import squirrel_literal

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent


def read_resource(path: str) -> str:
    return (_ROOT / path).read_text(encoding="utf-8")


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling the templates is a fifth of a build, so jinja keeps them in the temporary folder.
    It compiles one again when its text changes.
    """

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):  # a full temporary folder must not stop a build
            super().dump_bytecode(bucket)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ROOT),
        undefined=jinja2.StrictUndefined,
        line_statement_prefix="//#",  # so that a branch in a .nut is also a Squirrel comment
        extensions=["jinja2.ext.do"],
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    with suppress(OSError, RuntimeError):  # no temporary folder, or none that is this user's alone
        environment.bytecode_cache = _CompiledTemplates(pattern="nutmaze_%s.cache")
    environment.filters["squirrel"] = squirrel_literal
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"templates/{template}").render(values)


def render_parts(names: Iterable[str], **values: object) -> dict[str, str]:
    """Renders files of `squirrel/`, each after those that it names in `//# do need(...)`."""
    parts: dict[str, str] = {}
    begun: set[str] = set()

    def need(*needed: str) -> None:
        for name in needed:
            if name not in begun:
                begun.add(name)
                template = _environment().get_template(f"squirrel/{name}.nut")
                parts[name] = template.render(values, need=need).strip()

    need(*names)
    return parts
