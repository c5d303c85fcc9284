"""An entity's outputs, and names with wildcards."""

from typing import NamedTuple

from nutmaze.geometry import number_text, read_number

SEPARATOR = "\x1b"  # what CS:GO's Hammer writes; unlike a comma it cannot occur in a parameter


class Output(NamedTuple):
    event: str
    target: str
    input: str
    parameter: str = ""
    delay: float = 0.0
    times: int = -1

    @classmethod
    def read(cls, event: str, value: str) -> Output:
        fields = value.split(SEPARATOR if SEPARATOR in value else ",")
        target, input, parameter, delay, times, *_ = [*fields, "", "", "", ""]
        return cls(
            event, target, input, parameter, read_number(delay), int(read_number(times)) or -1
        )

    @property
    def value(self) -> str:
        fields = (self.target, self.input, self.parameter, number_text(self.delay), str(self.times))
        return SEPARATOR.join(fields)


def name_matches(pattern: str, name: str) -> bool:
    """As the game matches: in any letter case, with * accepting whatever follows."""
    start, star, _ = pattern.lower().partition("*")
    return bool(name) and (name.lower().startswith(start) if star else name.lower() == start)
