"""Plays what only nutmaze's own mazes have."""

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
    has_lobby = bool(ours.found.find(f"{ours.settings['name']}_{LOBBY}"))
    features = (
        ("a race", ours.has_race, _race),
        ("reaching the exit", has_lobby and not ours.has_race, _greeting),
        ("shifting walls", "shiftEvery" in ours.settings, _shift),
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


def _reach(server: Server, goal: Point, team: int) -> tuple[bool, bool]:
    """Puts a new player at a goal. Returns whether that was announced, and the player moved."""
    game = server.game
    said = len(game.trace.chat)
    game.move(next(iter(server.players)), _FAR_AWAY)  # the runner takes this player's place
    runner = game.add_player(goal, team=team, edicts=1)
    game.advance(ticks=4)
    is_there = any(p.id == runner and p.origin == goal for p in game.entities(classname="player"))
    game.remove(runner)
    return len(game.trace.chat) > said, not is_there


def _race(server: Server, ours: OurMaze, built: Built) -> None:
    """One runner for each side waits for the gate, and then is put at that side's goal."""
    game, name, find = server.game, ours.settings["name"], ours.found.find
    _wait_for_start(server, ours)
    needed = [f"{name}_{GATE}{suffix}" for suffix in ["", EXIT_SIDE][: 1 + ours.recipe.symmetric]]
    for gate in (gates[0].name for gates in map(find, needed) if gates):
        if any(entity.solids for entity in game.entities(gate)):
            server.fault(rules.BROKEN_RACE, f"{gate} is shut after the countdown")
    needed += filter(None, [ours.settings.get("destination")])
    needed += [f"{name}_{ROUND_END}"] if f'"_{ROUND_END}"' in ours.found.text else []
    for missing in (name for name in needed if not find(name)):
        server.fault(rules.BROKEN_RACE, f"no entity is named {missing}")
    runs = [(FIRST_TEAM, ours.ends[1]), (SECOND_TEAM, ours.ends[0])]
    for team, goal in runs[: 1 + ours.recipe.symmetric]:
        is_announced, _ = _reach(server, goal, team)
        if not is_announced:
            server.fault(rules.BROKEN_RACE, f"a player at {point_text(goal)} did not finish")


def _greeting(server: Server, ours: OurMaze, built: Built) -> None:
    if not all(_reach(server, ours.ends[1], FIRST_TEAM)):
        message = f"a player at {point_text(ours.ends[1])} was not announced and sent back"
        server.fault(rules.BROKEN_RACE, message)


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
