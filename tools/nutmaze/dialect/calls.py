"""Finds calls that the game lacks, or answers differently."""

from nutmaze.dialect import names, rules
from nutmaze.dialect.facts import Call, Facts, Kind, Value
from nutmaze.dialect.guards import Guards
from nutmaze.dialect.inference import Types, is_entities
from nutmaze.dialect.supplied import Supplied, supplied_to_scope

_INSTANCE_METHODS = ("getclass", "rawin", "tostring", "weakref", "IsValid")


def check_calls(facts: Facts, others: Supplied, guards: Guards) -> None:
    _Calls(facts, others, guards).check()


class _Calls:
    def __init__(self, facts: Facts, others: Supplied, guards: Guards) -> None:
        self.facts, self.guards = facts, guards
        self.title, self.missing = facts.game.title, names.missing_in(facts.game)
        self.methods = names.built_in_methods(facts.is_3)
        self.types = Types(facts, others)
        self.supplied = supplied_to_scope(facts)
        self.supplied.add(others)

    def check(self) -> None:
        for slot in self.facts.reads:
            if slot.name in self.missing.objects and not self._is_optional(slot):
                self._check_object(slot)
        for call in self.facts.calls:
            callee = call.callee
            if callee.kind == "member":
                owner = self.types.of(callee.owner)
                if callee.position not in self.guards.guarded:
                    self._check_result(call, owner)
                if not self._is_optional(callee):
                    self._check_method(call, owner)
            elif not self._is_optional(callee):
                self._check_function(call)
        self._check_classes()

    def _is_optional(self, name: Value) -> bool:
        """Whether the script is ready for this name to be missing."""
        at = name.position
        return (
            at in self.guards.guarded or at in self.guards.tried or name.name in self.facts.probed
        )

    def _may_be_in(self, supplied: set[str], name: str) -> bool:
        return self.supplied.anything or name in supplied

    def _lacks(self, callee: Value, message: str) -> None:
        if callee.name in names.INSTEAD:
            message += f"; use {names.INSTEAD[callee.name]}"
        self.facts.report(callee.line, rules.MISSING_CALL, message)

    def _check_object(self, slot: Value) -> None:
        if not (self._may_be_in(self.supplied.slots, slot.name) or slot.name in self.facts.keys):
            self._lacks(slot, f"{self.title} has no `{slot.name}`")

    def _check_function(self, call: Call) -> None:
        name = call.callee.name
        if self._may_be_in(self.supplied.functions, name):
            self.facts.needs_2_2 |= name == "rawcall"
        elif name in self.missing.functions:
            self._lacks(call.callee, f"{self.title} has no `{name}`")
        elif not self.facts.is_3 and call.arguments > names.MAX_ARGUMENTS.get(name, call.arguments):
            most = f"{self.title} takes {names.MAX_ARGUMENTS[name]}"
            self._lacks(call.callee, f"`{name}` has {call.arguments} arguments; {most}")

    def _check_method(self, call: Call, owner: Kind) -> None:
        callee, name = call.callee, call.callee.name
        if not name.isidentifier() or owner in ("scope", "foreign"):
            return
        added_to_engine = self._may_be_in(self.supplied.members, name)
        is_maps_own = self._may_be_in(self.supplied.methods, name)
        missing = ""
        if name == "tointeger" and call.arguments and not self.facts.is_3:
            if owner in self.methods or not is_maps_own:
                missing = "`tointeger` takes no radix in Squirrel 2.2"
        elif owner in self.methods:
            if name not in self.methods[owner]:
                missing = f"{owner}s have no `{name}` in {self.facts.language}"
        elif is_entities(callee.owner) and "Entities" not in self.supplied.written:
            if not (
                name in self.facts.game.scripts.entities_methods
                or name in _INSTANCE_METHODS
                or added_to_engine
            ):
                self._lacks(callee, f"{self.title} has no `Entities.{name}`")
        elif owner == "entity":
            if name in self.missing.on_entities and not added_to_engine:
                self._lacks(callee, f"{self.title}'s entities have no `{name}`")
        elif is_maps_own:
            return
        elif name in names.NEWER_METHODS and not self.facts.is_3:
            missing = f"Squirrel 2.2 has no `{name}` method"
        elif name in self.missing.on_anything and owner == "unknown":
            self._lacks(callee, f"{self.title}'s entities have no `{name}`")
        if missing:
            self.facts.report(callee.line, rules.MISSING_METHOD, missing)

    def _check_result(self, call: Call, owner: Kind) -> None:
        callee = call.callee
        if callee.name not in names.RETURN_NULL.get(owner, ()):
            return
        if owner == "table" and self._may_be_in(self.supplied.methods, callee.name):
            return
        # `return list.push(x)` is a common way to leave a function, and its result is not used.
        # Returning a sorted or reversed local makes sense only if the caller wants the array.
        returns_it = (
            call.result in self.facts.returned
            and callee.name in ("sort", "reverse")
            and callee.owner is not None
            and callee.owner.kind not in ("slot", "member")
        )
        if returns_it or call.result in self.facts.used:
            message = f"`{callee.name}` returns null in Squirrel 2.2, not the {owner}"
            self.facts.report(callee.line, rules.NULL_RESULT, message)

    def _check_classes(self) -> None:
        """Finds members that are added to a class after its first instance is made.

        Only top-level code is checked, because only there is the order known without running it.
        """
        first_instance: dict[str, tuple[int, int]] = {}
        for index, call in enumerate(self.facts.calls):
            if call.at_load and call.callee.kind == "slot":
                first_instance.setdefault(call.callee.name, (index, call.callee.line))
        for target, _, at_load, calls_before in self.facts.creations:
            owner = target.owner
            if not (at_load and owner and owner.kind == "slot" and owner.name in first_instance):
                continue
            index, line = first_instance[owner.name]
            made_once = len(self.facts.writes.get(owner.name, ())) == 1
            if index < calls_before and made_once and self.types.of(owner) == "class":
                message = f"class `{owner.name}` takes no new member after its use on line {line}"
                self.facts.report(target.line, rules.LOCKED_CLASS, message)
