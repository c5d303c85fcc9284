"""The rule for keys and values that are too long."""

from collections.abc import Iterator

from nutmaze.check import rules
from nutmaze.check.report.model import FileReport
from nutmaze.engine import LONGEST_KEY, LONGEST_OUTPUT_FIELD, LONGEST_VALUE, LONGEST_VSCRIPTS
from nutmaze.vmf import Entity, Map, encode


def check_lengths(host: Map, related: set[Entity], report: FileReport) -> None:
    """Applies the compiler's limits to every entity, and the game's only to those of a maze."""
    for entity in host.entities:
        for what, text, most in _limited_texts(entity, entity in related):
            if len(text) > most // 4 and len(encode(text)) > most:
                message = f"{what} has {len(encode(text))} bytes, and the limit is {most}"
                report.at(entity, rules.LONG_VALUE, message)


def _limited_texts(entity: Entity, is_related: bool) -> Iterator[tuple[str, str, int]]:
    for key, value in entity.keys.items():
        yield f"the key {key[:40]}", key, LONGEST_KEY
        most = LONGEST_VSCRIPTS if key == "vscripts" and is_related else LONGEST_VALUE
        yield f"the value of {key[:40]}", value, most
    for output in entity.outputs:
        yield f"the output {output.event}", output.value, LONGEST_VALUE
        for text in output[1:4] if is_related else ():
            yield f"a field of the output {output.event}", text, LONGEST_OUTPUT_FIELD
