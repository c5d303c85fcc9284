"""The games that nutmaze knows, and which of them a map is for.

An entity is given as its keyvalues, with the keys in lower case.
"""

from collections.abc import Iterable, Mapping, Sequence

from nutmaze.errors import MapError
from nutmaze.games.csgo import CSGO
from nutmaze.games.css import CSS
from nutmaze.games.profile import Profile
from nutmaze.games.tf2 import TF2

GAMES = {profile.key: profile for profile in (CSGO, TF2, CSS)}
DEFAULT_GAME = CSGO
GAME_KEY = "nutmaze_game"  # on a maze's marker
_MARKER_KEY = "nutmaze_extent"  # which every version has put on the marker

type Keys = Mapping[str, str]


def games_that_fit(entities: Iterable[Keys]) -> list[Profile]:
    """The games that the map has spawns for, the default first; all of them if it has no spawn.

    Other classes and keys prove nothing, since a map that is ported to another game keeps them.
    """
    classes = {keys.get("classname", "").lower() for keys in entities}
    fitting = [game for game in GAMES.values() if classes & game.all_spawn_classes]
    return fitting or list(GAMES.values())


def remembered_games(entities: Iterable[Keys]) -> list[str]:
    """The keys of the games that the map's mazes were made for. Up to 0.2.0 there was only one."""
    markers = (keys for keys in entities if GAME_KEY in keys or _MARKER_KEY in keys)
    return sorted({keys.get(GAME_KEY, CSGO.key).lower() for keys in markers})


def game_of(entities: Sequence[Keys]) -> Profile:
    """The game of the map's maze, or else the first that fits. This never refuses a map."""
    remembered = (GAMES[key] for key in remembered_games(entities) if key in GAMES)
    return next(remembered, None) or games_that_fit(entities)[0]


def choose_game(entities: Sequence[Keys], named: Profile | None, file: str) -> Profile:
    """The game that the user named, or else the map's own. Refuses a map that contradicts it."""
    remembered, fitting = remembered_games(entities), games_that_fit(entities)
    if unknown := sorted(set(remembered).difference(GAMES)):
        raise MapError(
            f"{file}: {GAME_KEY} is {unknown[0]}, and this version of nutmaze knows only "
            f"{', '.join(GAMES)}; correct that key, or upgrade nutmaze"
        )
    if len(remembered) > 1:
        titles = " and for ".join(GAMES[key].title for key in remembered)
        raise MapError(f"{file}: it has mazes for {titles}; inject them again with one --game")
    own = game_of(entities)
    if named is None or named is own or (not remembered and named in fitting):
        return named or own
    if remembered:
        raise MapError(
            f"{file}: its maze was made for {own.title}, not {named.title}; leave --game out, "
            f"or make the maze again with --game {named.key}"
        )
    raise MapError(
        f"{file}: its spawns are those of {' or '.join(game.title for game in fitting)}, not "
        f"{named.title}; leave --game out, or add an {named.spawn_classes[0]}"
    )
