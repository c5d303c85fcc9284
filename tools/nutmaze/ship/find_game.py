"""Finds a game through Steam, or checks the folder that the user names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from nutmaze.errors import FileError, NotInstalledError
from nutmaze.files import PathLike, read_file
from nutmaze.games import GAMES, Profile, choose_game, games_that_fit, remembered_games
from nutmaze.ship.steam import Steam
from nutmaze.vmf import Map

type ChosenBy = Literal[
    "map", "config", "option"
]  # what chose the game, and so how to choose another

_APP_ID = re.compile(rb'^\s*"?SteamAppId"?\s+"?(\d+)', re.I | re.M)


@dataclass(frozen=True)
class Install:
    """One copy of a game. A copy that the user names has no `app` and no `steam`."""

    game: Profile
    folder: Path  # the one that holds gameinfo.txt
    app: str | None = None
    steam: Path | None = None  # Steam's own folder

    @property
    def top(self) -> Path:
        """The folder that holds the game's program."""
        return self.folder.resolve().parent


def games_for(map: Map, named: Profile | None = None) -> list[Profile]:
    """The games that a map may be for, the likeliest first. Only one, if it has a maze."""
    entities = [entity.keys for entity in map.entities]
    chosen = choose_game(entities, named, str(map.path))
    return [chosen] if named or remembered_games(entities) else games_that_fit(entities)


def find_installs(
    games: list[Profile], game_dir: PathLike | None = None, chosen_by: ChosenBy = "map"
) -> list[Install]:
    """The copy in `game_dir`, of any of the games; or else Steam's copies of the first game."""
    if game_dir is not None:
        return [_named_install(games, Path(game_dir), chosen_by)]
    game, steam = games[0], Steam()
    installs = {each.folder.resolve(): each for each in _steam_installs(game, steam)}
    if installs:
        return list(installs.values())
    damage = f", though its file {steam.damaged[0]} is damaged" if steam.damaged else ""
    raise NotInstalledError(
        f"Steam has no {game.title} here{damage}. {game.shipping.how_to_get}. If you have the "
        f"game elsewhere, give its {game.shipping.folder} folder with --game-dir"
    )


def installed_games() -> list[Profile]:
    steam = Steam()
    return [game for game in GAMES.values() if any(_steam_installs(game, steam))]


def _steam_installs(game: Profile, steam: Steam) -> Iterator[Install]:
    shipping = game.shipping
    for app in (shipping.app, *shipping.branch_apps):
        for top, steam_folder in steam.installs_of(app):
            # A change of branch leaves the game's folder behind, but not its program.
            has_program = any((top / name).is_file() for name in shipping.programs)
            if (top / shipping.folder).is_dir() and (app == shipping.app or has_program):
                yield Install(game, top / shipping.folder, app, steam_folder)


def _named_install(games: list[Profile], given: Path, chosen_by: ChosenBy) -> Install:
    """The user may name the game's folder or the one above it."""
    game = games[0]
    inner = (given / each.shipping.folder for each in (*games, *GAMES.values()))
    folder = next(filter(Path.is_dir, inner), given)
    wanted = f"give {game.title}'s folder {game.shipping.folder}, which holds gameinfo.txt"
    has_info = (folder / "gameinfo.txt").is_file()
    if not has_info and (folder / "gameinfo.gi").is_file():
        raise FileError(f"--game-dir is {given}, a Source 2 game such as CS2; {wanted}")
    found = _game_in(folder) if folder.is_dir() else None
    if found is None and not has_info:
        raise FileError(f"--game-dir is {given}; {wanted}")
    if found and found not in games:
        why = f"--game is {game.key}" if chosen_by == "option" else f"the map is for {game.title}"
        other_cure = {
            "option": f"change --game to {found.key}",
            "config": f"add --game {found.key} to this command",
            "map": f"run nutmaze build or inject with --game {found.key} first",
        }[chosen_by]
        raise FileError(
            f"--game-dir is {given}, which is {found.title}, but {why}; {wanted}, or {other_cure}"
        )
    return Install(found or game, folder)


def _game_in(folder: Path) -> Profile | None:
    """By the app that gameinfo.txt names, or else by the folder's name. None for a mod."""
    info = folder / "gameinfo.txt"
    match = _APP_ID.search(read_file(info)) if info.is_file() else None
    for game in GAMES.values():
        if match and match[1].decode() in (game.shipping.app, *game.shipping.branch_apps):
            return game
    name = folder.resolve().name.lower()
    return next((game for game in GAMES.values() if game.shipping.folder == name), None)
