"""Works out a value's type. A variable has one only if all its assignments agree."""

from nutmaze.dialect.facts import Facts, Kind, Local, Value
from nutmaze.dialect.names import ENTITY_SLOTS
from nutmaze.dialect.supplied import Supplied

_MAX_HOPS = 16  # how many assignments a value is followed through

_FUNCTION_RESULTS: dict[str, Kind] = {
    "array": "array",
    "split": "array",
    "format": "string",
    "strip": "string",
    "GetMapName": "string",
    "CreateProp": "entity",
}
_METHOD_RESULTS: dict[tuple[Kind, str], Kind] = {
    ("array", "slice"): "array",
    ("array", "map"): "array",
    ("array", "filter"): "array",
    ("string", "slice"): "string",
    ("string", "tolower"): "string",
    ("string", "toupper"): "string",
    ("entity", "GetName"): "string",
    ("entity", "GetClassname"): "string",
    ("entity", "GetOwner"): "entity",
    ("entity", "GetMoveParent"): "entity",
    ("entity", "FirstMoveChild"): "entity",
}


def is_entities(value: Value | None) -> bool:
    return value is not None and value.kind == "slot" and value.name == "Entities"


class Types:
    def __init__(self, facts: Facts, others: Supplied) -> None:
        self._facts = facts
        self._others = others
        self._known: dict[Local | str, Kind] = {}

    def of(self, value: Value | None, hops: int = _MAX_HOPS) -> Kind:
        if value is None or not hops:
            return "unknown"
        if value.local:
            return self._common(value.local, value.local.values, hops)
        if value.kind == "call":
            return self._result(value, hops)
        if value.kind not in ("slot", "member"):
            return value.kind
        return self._slot(value, hops) if value.kind == "slot" else self._member(value, hops)

    def _slot(self, slot: Value, hops: int) -> Kind:
        name, facts = slot.name, self._facts
        if name in ENTITY_SLOTS:
            is_replaced = name in facts.writes or name in self._others.slots
            if not is_replaced:
                return "entity"
        elif name in facts.probed:
            return "foreign"  # the script itself expects that the slot may exist already
        elif not (
            self._is_own(slot)
            or name in self._others.written
            or name in self._facts.game.scripts.engine_globals
        ):
            return "foreign"
        return self._assigned(name, hops)

    def _is_own(self, slot: Value) -> bool:
        """Whether this script surely creates the slot."""
        facts = self._facts
        if slot.name in facts.unconditional_slots:
            return True
        # In a method, a bare name may be a member of the method's table or class.
        in_method = slot.function is not None and slot.function.may_be_method
        is_root = slot.owner is not None and slot.owner.kind == "root"
        return in_method and not is_root and slot.name in facts.keys

    def _member(self, member: Value, hops: int) -> Kind:
        owner = self.of(member.owner, hops - 1)
        if owner == "foreign" or member.name in self._facts.probed:
            return "foreign"
        return self._assigned(member.name, hops) if owner == "table" else "unknown"

    def _assigned(self, name: str, hops: int) -> Kind:
        """The type of a slot or member, if no other script may write to it."""
        if self._others.anything or name in self._others.written or not self._facts.creates(name):
            return "unknown"
        return self._common(name, self._facts.writes[name], hops)

    def _common(self, variable: Local | str, values: list[Value], hops: int) -> Kind:
        if variable not in self._known:
            self._known[variable] = "unknown"  # ends the recursion of `a = a.slice(1)`
            # Null has no methods on any version, so a call is meant for the other values.
            kinds = {self.of(value, hops - 1) for value in values if value.kind != "null"}
            if "foreign" in kinds:
                self._known[variable] = "foreign"
            elif len(kinds) == 1:
                self._known[variable] = kinds.pop()
        return self._known[variable]

    def _result(self, call: Value, hops: int) -> Kind:
        callee, name = call.owner, call.name
        if name == "GetScriptScope":
            return "scope"
        if (
            callee is None
            or callee.local
            or self._facts.creates(name)
            or name in self._others.functions
        ):
            return "unknown"
        if callee.kind == "slot":
            return _FUNCTION_RESULTS.get(name, "unknown")
        if is_entities(callee.owner) and name in self._facts.game.scripts.entities_methods:
            return "entity"
        return _METHOD_RESULTS.get((self.of(callee.owner, hops - 1), name), "unknown")
