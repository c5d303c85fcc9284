"""Plays what only nutmaze's own mazes have."""

from collections.abc import Iterable

from nutmaze.check import rules
from nutmaze.check.ours import OurMaze
from nutmaze.check.play import scenarios
from nutmaze.check.play.server import Built, Server
from nutmaze.engine import FIRST_TEAM, SECOND_TEAM
from nutmaze.geometry import Point, point_text
from nutmaze.maze import EXIT_SIDE, GATE, LOBBY, ROUND_END
from nutmaze.mirror import generate

_LONGEST_WALK = 200  # tiles
_FAR_AWAY = (16000, 16000, 16000)


def play_features(server: Server, ours: OurMaze) -> list[str]:
    """Each is played in a round of its own. Returns what was played."""
    has_finish = (
        ours.has_race or "finish" in ours.features or ours.found.find(f"{ours.found.name}_{LOBBY}")
    )
    features = (
        ("a race" if ours.has_race else "reaching the exit", has_finish, _finish),
        ("shifting walls", "shift_timer" in ours.features, _shift),
        ("the hooks", ours.has_hooks, _walk_through),
    )
    played = []
    for title, is_there, play in features:
        if is_there:
            server.new_round()
            if built := server.press_anew(f"before {title}", is_first=False):
                play(server, ours, built)
                played.append(title)
    return played


def _wait_for_start(server: Server, ours: OurMaze) -> None:
    server.game.advance(min(ours.settings.get("countdown", 0), 60) + 0.1)
    server.settle()


def _visit(server: Server, ours: OurMaze, team: int, places: Iterable[Point]) -> bool:
    """Takes a new player from place to place. Returns whether their finish was made known."""
    game, relays = server.game, ours.found.find(f"{ours.found.name}_on_finish")
    game.move(next(iter(server.players)), _FAR_AWAY)  # the runner takes this player's place
    runner = game.add_player(_FAR_AWAY, team=team, edicts=1)
    for place in places:
        said, fired = len(game.trace.chat), len(game.trace.outputs)
        game.move(runner, place)
        game.advance(ticks=4)
    game.remove(runner)
    if relays:
        return any(output.entity == relays[0].name for output in game.trace.outputs[fired:])
    return len(game.trace.chat) > said


def _check_gates_and_names(server: Server, ours: OurMaze) -> None:
    name, find = ours.found.name, ours.found.find
    sides = ("", EXIT_SIDE) if ours.recipe.symmetric else ("",)
    needed = [f"{name}_{GATE}{side}" for side in sides if ours.has_race]
    for gate in (gates[0].name for gates in map(find, needed) if gates):
        if any(entity.solids for entity in server.game.entities(gate)):
            server.fault(rules.BROKEN_RACE, f"{gate} is shut after the countdown")
    if ours.settings.get("atFinish") not in (None, "return", "stay"):
        needed.append(str(ours.settings["atFinish"]))
    if "end_round" in ours.features and ours.found.host.game.round_end_keys:
        needed.append(f"{name}_{ROUND_END}")
    for missing in (name for name in needed if not find(name)):
        server.fault(rules.BROKEN_RACE, f"no entity is named {missing}")


def _finish(server: Server, ours: OurMaze, built: Built) -> None:
    """For each side, a cheat goes round the maze to the goal, and then a runner goes through it."""
    _wait_for_start(server, ours)
    _check_gates_and_names(server, ours)
    manifest, report = ours.found.manifest, server.walkability.report
    if manifest and "may_finish" in manifest.hooks:
        return report.skip("whether a runner can finish: the hooks' may_finish decides that")
    if "runs" in ours.features and not ours.found.find(f"{ours.found.name}_on_finish"):
        return report.skip(f"whether a runner can finish: {ours.found.name}_on_finish is gone")
    only = ours.settings.get("finishTeam")
    for team in [only] if only else [FIRST_TEAM, SECOND_TEAM][: 1 + ours.recipe.symmetric]:
        is_reversed = ours.recipe.symmetric and team == SECOND_TEAM
        start, goal = reversed(ours.ends) if is_reversed else ours.ends
        where = point_text(goal)
        if "runs" in ours.features and _visit(server, ours, team, [start, _FAR_AWAY, goal]):
            server.fault(rules.BROKEN_RACE, f"a player who went round the maze finished at {where}")
        elif not _visit(server, ours, team, [start, goal]):
            server.fault(rules.BROKEN_RACE, f"a player who ran to {where} did not finish")


def _shift(server: Server, ours: OurMaze, built: Built) -> None:
    """The players stand all over the maze while its walls shift, three times."""
    game = server.game
    _wait_for_start(server, ours)
    for _ in range(3):
        placed = scenarios.scatter_players(server, ours.extent)
        game.fire(ours.found.script.name, "RunScriptCode", "shift_maze()")
        game.advance(ticks=1)
        server.settle()
        entities, _ = server.look("after a shift")
        scenarios.judge_moves(server, placed, entities)


def _walk_through(server: Server, ours: OurMaze, built: Built) -> None:
    """One player walks the route, and then there is time for the hooks' timers."""
    game = server.game
    _wait_for_start(server, ours)
    route = generate(ours.recipe, built.seed or 0).route
    runner = game.add_player(ours.ends[0], edicts=1)
    for tile in (*route[:_LONGEST_WALK], route[-1]):
        game.move(runner, ours.tile_floor(tile))
        game.advance(0.25)
    game.advance(30)
    game.remove(runner)
    server.settle()
    server.look("after the hooks ran")
