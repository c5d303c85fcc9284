"""Finds names that mean one thing to Squirrel 3 and another to 2.2."""

from collections.abc import Set

from nutmaze.dialect import rules
from nutmaze.dialect.facts import UNKNOWN, Facts, Local, OuterUse
from nutmaze.dialect.names import ENTITY_SLOTS


def check_scoping(facts: Facts, defined: Set[str]) -> None:
    """`defined` holds the slots that other scripts create within this script's reach."""
    _check_outer_locals(facts, defined)
    _check_base(facts, defined)
    if "parent" in facts.writes and not facts.inherits:
        for line in facts.parent_lines:
            facts.report(line, rules.PARENT_SLOT, "`.parent` never reads the slot named parent")


def _check_outer_locals(facts: Facts, defined: Set[str]) -> None:
    """Checks each use of a local that belongs to an enclosing function.

    Squirrel 2.2 looks the name up as a slot. That works only if such a slot exists and is the
    variable that the author meant.
    """
    if not facts.outer_uses:
        return
    mirrors = _mirrors(facts)
    built_in = facts.game.scripts.globals | ENTITY_SLOTS
    passed_around = {slot.name for slot in facts.reads}
    created = {creation.target for creation in facts.creations}
    # Squirrel 3 refuses `name <- value` where a local `name` is visible, so such code means a slot.
    replaced = {outer.local for outer in facts.outer_uses if outer.use in created}
    for outer in facts.outer_uses:
        local, name = outer.local, outer.local.name
        # A top-level function that is only ever called has the script's scope as `this`.
        is_method = not outer.function.name or outer.function.name in passed_around
        is_member = name in facts.members or (is_method and name in facts.keys)
        in_scope = name in facts.slots or name in built_in
        first = local.values[0]
        if first.kind == "slot" and first.name == name and len(local.values) == 1:
            continue  # `local x = ::x` shows that the slot exists, whoever made it
        if not (is_member or in_scope or name in defined):
            _report(facts, outer, shadowed=False)
        elif local in mirrors:
            continue
        elif (
            is_member
            or not in_scope
            or facts.uses_2_2_syntax
            or local in replaced
            or (name in ENTITY_SLOTS and first is UNKNOWN)
        ):
            facts.needs_2_2 = True
        else:
            _report(facts, outer, shadowed=True)


def _mirrors(facts: Facts) -> set[Local]:
    """The locals that are copied from or to a slot of the same name, and so share its value."""
    mirrors = {
        value.local
        for name, values in facts.writes.items()
        for value in values
        if value.local and value.name == name
    }
    copies = {creation.value for creation in facts.creations if creation.value is not UNKNOWN}
    for outer in facts.outer_uses:
        first = outer.local.values[0]
        if first.kind in ("slot", "member", "local") and first.name == outer.local.name:
            mirrors.add(outer.local)
        elif first.kind in ("table", "array", "class", "function", "call") and first in copies:
            mirrors.add(outer.local)  # local x = ::x <- {}
    return mirrors


def _report(facts: Facts, outer: OuterUse, *, shadowed: bool) -> None:
    local = outer.local
    if shadowed:
        rule = rules.SHADOWED_LOCAL
        message = f"`{local.name}` is the slot here, not the local of line {local.line}"
    else:
        rule = rules.CAPTURED_LOCAL
        message = f"`{local.name}` is a local of line {local.line}, outside this function"
    facts.report(outer.use.line, rule, message)


def _check_base(facts: Facts, defined: Set[str]) -> None:
    if facts.inherits and not facts.creates("base") and "base" not in defined:
        for use in facts.base_uses:
            facts.report(use.line, rules.BASE_CALL, "`base` means nothing to Squirrel 2.2")
    elif facts.base_uses:
        facts.needs_2_2 = True
