"""Reads the mapper's templates from a map: what they hold, and what their copies cost."""

import re
from collections.abc import Iterator, Mapping

from nutmaze.config import Config
from nutmaze.emit import read_hooks
from nutmaze.engine import PRESERVE_NAMES, STRING_POOL
from nutmaze.inject.existing import Existing
from nutmaze.maze import MARK, Layout, OwnTemplate, own_templates
from nutmaze.mirror import generate
from nutmaze.vmf import Entity, Map, Scripts, name_matches

_NEVER_REMOVE_THEMSELVES = (
    "func_wall_toggle",
    "prop_dynamic",
    "prop_dynamic_override",
    "env_sprite",
)


def describe_templates(
    host: Map, members: Mapping[str, list[Entity]], scripts: Scripts
) -> dict[str, OwnTemplate]:
    return {
        name: OwnTemplate(max(len(held), 1), _treatment(host, held, scripts))
        for name, held in members.items()
    }


def _treatment(host: Map, members: list[Entity], scripts: Scripts) -> str:
    """How the script must handle the names of a template's copies.

    All copies share one string for their name, and the engine frees it when any copy is removed.
    That is safe if only the script removes them ("free"). Otherwise the script blanks their names
    ("unname"), or keeps the string if the map uses that name ("keep").
    """
    if all(each.classname in _NEVER_REMOVE_THEMSELVES and not each.outputs for each in members):
        return "free"
    return "keep" if any(_is_name_used(host, each, scripts) for each in members) else "unname"


def _is_name_used(host: Map, member: Entity, scripts: Scripts) -> bool:
    for entity in host.entities:
        texts = [text for output in entity.outputs for text in (output.target, output.parameter)]
        if entity.classname != "point_template":
            texts += (value for key, value in entity.keys.items() if key != "targetname")
        if any(name_matches(text.partition(",")[0], member.name) for text in texts):
            return True
        text = "" if MARK in entity.keys else scripts.text_of(entity)
        if text and (entity is member or member.name.lower() in text.lower()):
            return True
    return False


def string_warnings(host: Map, layout: Layout) -> Iterator[str]:
    leaking = [
        name
        for name, treatment in layout.treatments.items()
        if treatment == "keep" and any(each.flags & PRESERVE_NAMES for each in host.named(name))
    ]
    pieces = generate(layout.recipe, 1).pieces if leaking else ()
    strings = max(sum(piece.entities for piece, _, _ in pieces if piece.template in leaking), 1)
    if leaking:
        yield (
            f"each maze costs about {strings} engine strings, because the map uses the names of "
            f"what {' and '.join(leaking)} spawns. With one maze a round, the server crashes after "
            f"about {STRING_POOL // strings} rounds on this map; untick the template's flag "
            '"Preserve entity names"'
        )


def template_members(host: Map, config: Config, existing: Existing) -> dict[str, list[Entity]]:
    """The members of each of the mapper's templates that the map has.

    One of our stand-ins counts only if the mapper has changed what it holds, and has made no other.
    """
    # A hook can spawn any template that it names.
    quoted = re.findall(r'"([\w@.#$&+-]{1,100})"', read_hooks(config), re.ASCII)
    ours = {part.entity: part for part in existing.parts.values()}
    members = {}
    for name in (*own_templates(config), *quoted):
        named = (each for each in host.named(name) if each not in ours or ours[each].own_keys)
        template = min(named, key=ours.__contains__, default=None)
        if template is not None and template.classname == "point_template":
            members[name] = host.members(template)
    return members
