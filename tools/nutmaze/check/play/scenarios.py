"""The rough treatment that a maze gets on a real server."""

from itertools import combinations

from nutmaze.check import rules
from nutmaze.check.model import Moment
from nutmaze.check.play.server import Server
from nutmaze.geometry import Box, Point, point_text
from nutmaze.sim import LiveEntity


def spam(server: Server, build_ticks: int) -> None:
    """Presses in mid-build: as often as a relay could for our script, else as a button could."""
    game, trigger = server.game, server.trigger
    server.new_round()
    pause, presses = round(trigger.wait * game.engine.tick_rate), 3
    if server.model.takes_requests_each_tick:
        pause, presses = 1, 12
    for _ in range(1 if trigger.is_one_shot else presses):
        server.pull()
        game.advance(ticks=max(pause, build_ticks // 8))
    server.settle()
    server.look("after button spam")


def restart_in_mid_build(server: Server, build_ticks: int) -> None:
    server.new_round()
    for ticks in sorted({2, build_ticks // 2, max(build_ticks - 1, 1)}):
        server.pull()
        server.game.advance(server.trigger.delay, ticks=ticks)
        server.new_round()
        server.settle()
        server.look(f"after a restart {ticks} ticks into a build")
    after = "in the round after a restart"
    if server.press_anew(after, is_first=False) is None:
        server.fault(rules.NO_MAZE, f"{after}, a press built nothing{server.last_words()}")


def players_inside(server: Server, extent: Box, build_ticks: int) -> None:
    """The players stand all over the empty floor, and one more walks in at each tick."""
    game = server.game
    server.restart()
    if server.trigger.entity is not None:
        game.advance(ticks=1)
    spots = _spots(server, extent, 2 * len(server.players))
    placed = dict(zip(server.players, spots[::2], strict=False))
    for player, spot in placed.items():
        game.move(player, spot)
    if server.trigger.entity is not None:
        server.pull()
    walkers = list(zip(placed, spots[1::2], strict=False))
    began = Moment.now(game)
    for tick in range(
        min(build_ticks, 200) if server.model.takes_requests_each_tick and walkers else 0
    ):
        game.advance(ticks=1)
        if server.model.builds_since(game, began):
            break
        player, spot = walkers[tick % len(walkers)]
        if _is_free(server, spot):
            game.move(player, spot)
            placed[player] = spot
    server.settle()
    judge_moves(server, placed, server.look("with players inside")[0])


def scatter_players(server: Server, extent: Box) -> dict[int, Point]:
    """Spreads the players over the open floor of a maze that stands. Returns where each is."""
    walls = server.walkability.barriers(server.game.spawned())
    server.send_players_home()
    spots = _spots(server, extent, 4 * len(server.players))
    free = (
        spot for spot in spots if not any(map(server.model.player.hull.moved(spot).overlaps, walls))
    )
    placed = dict(zip(server.players, free, strict=False))
    for player, spot in placed.items():
        server.game.move(player, spot)
    return placed


def judge_moves(server: Server, placed: dict[int, Point], entities: list[LiveEntity]) -> None:
    """Each player whom the script has moved must be clear of walls and of other players."""
    now = {player.id: player.origin for player in server.game.entities(classname="player")}
    moved = {player for player in placed if player in now and now[player] != placed[player]}
    hulls = {player: server.model.player.hull.moved(origin) for player, origin in now.items()}
    walls = server.walkability.barriers(entities)
    for player in sorted(moved):
        hull = hulls[player]
        fixed = [
            b.box
            for b in server.walkability.fixed_brushes(hull)
            if b.is_box and not b.is_displacement
        ]
        if fixed or any(map(hull.overlaps, walls)):
            server.fault(
                rules.PLAYER_STUCK, f"a player was moved into a wall, at {point_text(now[player])}"
            )
    for a, b in combinations(hulls, 2):
        if moved & {a, b} and hulls[a].overlaps(hulls[b]):
            server.fault(
                rules.PLAYER_STUCK, f"two players were put on one spot, {point_text(now[a])}"
            )


def _is_free(server: Server, spot: Point) -> bool:
    hull = server.model.player.hull.moved(spot)
    walls = server.walkability.barriers(server.game.spawned(near=spot))
    others = (
        server.model.player.hull.moved(p.origin) for p in server.game.entities(classname="player")
    )
    return not any(map(hull.overlaps, [*walls, *others]))


def _spots(server: Server, extent: Box, count: int) -> list[Point]:
    """Places all over the maze's floor, far enough apart for a player to stand on each."""
    apart = 2 * server.model.player.radius + 8
    (left, bottom, floor), (right, top, _) = extent
    columns, rows = (max(int(side // apart), 1) for side in (right - left, top - bottom))
    step = max(columns * rows // count, 1)
    step += step % columns == 0  # a step of whole rows would put all spots in one column
    return [
        (
            left + apart * (index % columns + 0.5),
            bottom + apart * (index // columns + 0.5),
            floor + 4,
        )
        for index in range(0, columns * rows, step)
    ][:count]


def full_server(server: Server, loads: list[int]) -> str:
    """For each number of edicts in use, builds twice in a row. Returns the outcomes as text."""
    game, limit, outcomes = server.game, server.model.slot_limit, []
    for load in loads:
        server.restart()
        game.fill_edicts(load)
        in_use = game.edicts
        after = f"with {in_use} edicts in use"
        began = Moment.now(game)
        for _ in range(1 if server.trigger.is_one_shot else 2):
            if server.trigger.entity is not None:
                game.advance(ticks=1)
                server.pull()
            server.settle()
        entities, _ = server.look(after)
        highest = max((entity.slot or 0 for entity in entities if entity.template), default=0)
        if limit is not None and highest >= limit:
            message = f"{after}, the maze keeps slot {highest}, and its limit is {limit}"
            server.fault(rules.EDICT_OVERFLOW, message)
        is_built = bool(
            any(e.template for e in entities) or server.model.standing_build(game, began, False)
        )
        outcomes.append(f"{'built' if is_built else 'declined to build'} {after}")
    return "; ".join(outcomes)
