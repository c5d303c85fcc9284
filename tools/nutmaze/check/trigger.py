"""Finds what a player does to get a maze, and does it in the simulator."""

from dataclasses import dataclass

from nutmaze.check.discover import FoundMaze
from nutmaze.check.model import MazeModel
from nutmaze.check.wiring import BUILD_CALL, is_script_call
from nutmaze.engine import USUAL_OUTPUTS
from nutmaze.geometry import read_number
from nutmaze.sim import Game
from nutmaze.vmf import Entity


@dataclass(frozen=True)
class Trigger:
    """An entity's output that leads to a build; with no entity, the start of a round."""

    entity: Entity | None
    event: str = ""
    delay: float = 0
    relays: tuple[Entity, ...] = ()  # on the way to the script

    @property
    def is_button(self) -> bool:
        return self.entity is not None and self.entity.classname == "func_button"

    @property
    def is_touch(self) -> bool:
        return self.entity is not None and self.entity.classname.startswith("trigger_")

    @property
    def is_idle_relay(self) -> bool:
        """A relay does nothing until something else triggers it."""
        is_relay = self.entity is not None and self.entity.classname == "logic_relay"
        return is_relay and self.event.lower() == "ontrigger"

    @property
    def is_one_shot(self) -> bool:
        """Whether a round allows only one pull."""
        if self.entity is None or self.entity.classname in ("trigger_once", "logic_auto"):
            return True
        return self.is_button and read_number(self.entity.keys.get("wait", "")) < 0

    @property
    def wait(self) -> float:
        """The seconds until it can be pulled again."""
        keys = self.entity.keys if self.entity else {}
        return min(max(read_number(keys.get("wait", "")), 1), 60)

    def pull(self, game: Game, player: int | None) -> None:
        """Fires the output directly, as if the map had unlocked and enabled all on its way."""
        if self.entity is None:
            game.restart_round()
            return
        for relay in self.relays:
            if relay.keys.get("startdisabled") == "1":
                game.fire(relay.name, "Enable")
        if (number := source_number(game, self.entity)) is not None:
            game.fire_source_output(number, self.event, player)


def source_number(game: Game, entity: Entity) -> int | None:
    """The entity's index in `game.sources`, which holds copies of the map's entities."""
    for number, source in enumerate(game.sources):
        # Two instances of one file share their blocks, and differ in their names.
        if source.block is entity.block and source.name == entity.name:
            return number
    return None


def find_trigger(model: MazeModel, button: str | None) -> Trigger | None:
    if model.trigger != "button":
        return next(iter(_own_triggers(model)), None)
    ways = all_triggers(model)
    if button is not None:
        ways = [way for way in ways if way.entity in model.found.host.named(button)]
    return min(ways, key=_rank, default=None)


def all_triggers(model: MazeModel) -> list[Trigger]:
    """Every output that leads to a build, straight or through relays."""
    found = model.found
    ways = _own_triggers(model) + _script_callers(found)
    seen = {way.entity for way in ways}
    for way in ways:
        if way.entity is not None and way.entity.classname == "logic_relay":
            for sender, output in found.wiring.into.get(way.entity, []):
                if output.input.lower() == "trigger" and sender not in seen:
                    seen.add(sender)
                    delay = way.delay + output.delay
                    ways.append(Trigger(sender, output.event, delay, (way.entity, *way.relays)))
    return ways


def _own_triggers(model: MazeModel) -> list[Trigger]:
    if model.trigger == "round_start":
        return [Trigger(None)]
    named = model.found.find(model.trigger) if model.trigger != "button" else []
    return [
        Trigger(entity, model.trigger_output or USUAL_OUTPUTS.get(entity.classname, "OnTrigger"))
        for entity in named
    ]


def _script_callers(found: FoundMaze) -> list[Trigger]:
    is_ours = found.name is not None
    calls = [pair for pair in found.wiring.into.get(found.script, []) if is_script_call(pair[1])]
    builds = [pair for pair in calls if BUILD_CALL.search(pair[1].parameter)]
    builds.sort(key=lambda pair: "generate_maze" not in pair[1].parameter)
    # A button with a misspelt call still counts, so that play shows the error.
    others = [pair for pair in calls if not is_ours or pair[0].classname == "func_button"]
    others = [
        pair for pair in others if pair not in builds and "show_route" not in pair[1].parameter
    ]
    ways = [Trigger(sender, output.event, output.delay) for sender, output in builds + others]
    if not ways and not is_ours:
        # The script may add the output itself.
        ways = [Trigger(each, "OnPressed") for each in found.buttons]
    return ways


def _rank(way: Trigger) -> tuple[bool, bool, bool]:
    """Sorts first an output that something fires, then one for a new maze, then a button's."""
    chain = [entity for entity in (way.entity, *way.relays) if entity is not None]
    calls = [output.parameter for output in chain[-1].outputs]
    return way.is_idle_relay, not any("generate_maze" in call for call in calls), not way.is_button
