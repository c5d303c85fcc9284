"""What a func_instance does to the keys and outputs of the entities in its file."""

import re
from collections.abc import Mapping

from nutmaze.vmf.outputs import Output

_NAME_KEY = re.compile(
    r"targetname|parentname|target|filtername|entitytemplate|(template|group)\d\d"
)
_LONGEST = 2048  # characters; more than vbsp takes. Nested variables could grow without end


class Fixup:
    def __init__(self, keys: Mapping[str, str], number: int) -> None:
        """`keys` are the func_instance's, and `number` counts the map's instances from 1."""
        self._name = keys.get("targetname") or keys.get("name") or f"InstanceAuto{number}"
        self._style = keys.get("fixup_style", "0")
        pairs = (value.partition(" ") for key, value in keys.items() if key.startswith("replace"))
        # vbsp replaces the last variable first, which matters when one begins with another.
        self._variables = [
            (re.compile(re.escape(variable), re.IGNORECASE), value.replace("\\", "\\\\"))
            for variable, space, value in pairs
            if variable and space
        ][::-1]

    def text(self, text: str) -> str:
        for variable, value in self._variables:
            text = variable.sub(value, text)[:_LONGEST]
        return text

    def name(self, name: str) -> str:
        if self._style == "2" or name[:1] in ("", "@", "!"):
            return name
        return f"{name}-{self._name}" if self._style == "1" else f"{self._name}-{name}"

    def keys(self, keys: Mapping[str, str]) -> dict[str, str]:
        return {
            key: self.name(self.text(value)) if _NAME_KEY.fullmatch(key) else self.text(value)
            for key, value in keys.items()
        }

    def output(self, event: str, value: str) -> Output:
        output = Output.read(event, self.text(value))
        return output._replace(target=self.name(output.target))
