"""The settings of a maze. Each is declared here once, with its default, its parser and its help."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from nutmaze.config import values
from nutmaze.config.values import MAX_SEED, End, LongWall, Parser, choice, share, switch, whole
from nutmaze.engine import EDICTS, FIRST_TEAM, SECOND_TEAM
from nutmaze.errors import ConfigError
from nutmaze.games import DEFAULT_GAME, GAMES, Profile
from nutmaze.mirror import ALGORITHMS

MOST_MEMBERS = 16  # entities in one of the mapper's templates
# The script may pass its limit by one piece. This leaves as much again for what others make then.
HIGHEST_EDICT_LIMIT = EDICTS - 2 * MOST_MEMBERS
BUILT_IN_TRIGGERS = ("button", "round_start")  # any other is the name of a mapper's entity

FINISH_TEAMS = {"all": None, "t": FIRST_TEAM, "ct": SECOND_TEAM}


class Setting(NamedTuple):
    parse: Parser
    help: str
    chinese_help: str
    example: str  # as TOML, for `init`; the default if empty
    option: str  # how the command line's help shows its value; empty if it is no option
    section: str  # the heading that comes before it in `init`'s file
    is_hidden: bool  # whether --help leaves its option out


def setting[Value](
    default: Value,
    parse: Parser,
    help: str,
    chinese_help: str,
    *,
    example: str = "",
    option: str = "",
    section: str = "",
    is_hidden: bool = False,
) -> Value:
    declared = Setting(parse, help, chinese_help, example, option, section, is_hidden)
    return field(default=default, metadata={"setting": declared})


_GAME_NAMES = choice(*GAMES, **{game.title.lower(): key for key, game in GAMES.items()})
_ROOM_ALGORITHMS = [name for name, each in ALGORITHMS.items() if each.has_rooms]
_LANGUAGES = choice("en", "zh", english="en", chinese="zh", zh_cn="zh", schinese="zh", 中文="zh")


@dataclass(frozen=True, kw_only=True)
class Config:
    """Make one with `load_config`, which checks it."""

    name: str = setting(
        "maze",
        values.maze_name,
        "names the files, and starts each entity's name",
        "文件名，也是各实体名字的开头",
        option="NAME",
    )
    game: str = setting(
        DEFAULT_GAME.key,
        _GAME_NAMES,
        "the game: " + ", ".join(GAMES),
        "游戏：" + "、".join(GAMES),
        option="NAME",
    )

    size: tuple[int, int] = setting(
        (14, 14),
        values.size,
        "tiles, walls included: 27x27 tiles are 14x14 rooms",
        "格数，墙也算格：27x27 格是 14x14 个房间",
        example='"14x14"',
        option="WxH",
        section="Shape",
    )
    algorithm: str = setting(
        "backtracker",
        choice(*ALGORITHMS),
        "such as " + ", ".join(_ROOM_ALGORITHMS),
        "生成算法，如 " + "、".join(_ROOM_ALGORITHMS),
        option="NAME",
    )
    seed: int | None = setting(
        None,
        whole(0, MAX_SEED),
        "the same maze at every press",
        "固定种子：每次都是同一个迷宫",
        example="12345",
        option="N",
    )
    loops: float = setting(
        0.0,
        share,
        "the share of dead ends that are opened",
        "打通多大比例的死路",
        example="0.25",
        option="F",
    )
    route: tuple[int, int] | None = setting(
        None,
        values.band,
        "tiles on the shortest way through",
        "最短路线的格数范围",
        example='"50-70"',
        option="MIN-MAX",
    )
    symmetry: str = setting(
        "none",
        choice("none", "rotate"),
        "the same after half a turn, for two teams; needs a size such as 13x13",
        "中心对称，供两队比赛；尺寸须如 13x13",
        example='"rotate"',
        option="rotate",
    )
    mask: tuple[str, ...] = setting(
        (),
        values.mask,
        "rows of * (solid), - (open) and . (maze)",
        "每行一个字符串：* 实心，- 空地，. 迷宫",
        example='["....*", ".....", "*...."]',
    )
    entrance: End = setting(
        End(0, 0),
        values.end,
        'column and row of an edge tile, "0,0,west" for a corner; or for inject, a door\'s name',
        '边缘一格的列和行；角上可加方向 "0,0,west"；inject 时也可写门的名字',
        example='"0,0"',
    )
    exit: End = setting(
        End(0, 0),
        values.end,
        'likewise, or "centre", or any inner tile',
        '同上，也可以是 "centre"（中心）或内部任意一格',
        example='"13,13"',
    )

    tile_size: int = setting(
        128,
        whole(34, 1024, even=True),
        "the width of a corridor",
        "通道的宽度",
        section="Walls and floor, in Hammer units",
    )
    wall_thickness: int = setting(
        128,
        whole(2, 1024, even=True),
        "thin walls; rooms keep tile_size",
        "薄墙；房间仍是 tile_size",
        example="16",
    )
    wall_height: int = setting(128, whole(80, 2048), "how high the walls are", "墙高")
    theme: str | None = setting(
        None,
        choice(*DEFAULT_GAME.themes),
        "one of " + ", ".join(DEFAULT_GAME.themes) + "; the complete map's default is town",
        "外观：" + "、".join(DEFAULT_GAME.themes) + "；完整地图默认 town",
        example='"town"',
        option="NAME",
    )
    wall_material: str = setting(
        "dev/dev_measuregeneric01",
        values.wall_material,
        "of the walls, the outer one too",
        "墙的材质，包括外墙",
    )
    ground_material: str | None = setting(
        None,
        values.solid_material,
        "of the ground; it takes no edict",
        "地面的材质，不占 edict",
        example='"concrete/concrete_floor_04"',
    )
    floor_material: str | None = setting(
        None,
        values.asset("materials", ".vmt"),
        "a plate, and an edict, on every open tile",
        "每个空格铺一块地板，各占一个 edict",
        example='"dev/dev_measuregeneric01b"',
    )
    outer_wall: bool = setting(
        True, switch, "for the prefab and inject", "是否加外墙（用于 prefab 和 inject）"
    )
    ceiling_clip: bool = setting(True, switch, "keeps players off the walls", "防止玩家爬上墙")

    wall_model: str | None = setting(
        None,
        values.asset("models", ".mdl"),
        "a model on every wall tile",
        "每个墙格放一个模型",
        example='"models/my_map/hedge.mdl"',
        section="Your own pieces",
    )
    wall_templates: tuple[str, ...] = setting(
        (),
        values.entity_names,
        "one is picked for each wall tile",
        "每个墙格随机选一个模板",
        example='["my_wall_a", "my_wall_b"]',
    )
    long_walls: tuple[LongWall, ...] = setting(
        (),
        values.long_walls,
        "fewer entities",
        "较长的墙，可减少实体",
        example='[{template = "my_wall_3", tiles = 3, along = "row"}]',
    )
    floor_templates: tuple[str, ...] = setting(
        (),
        values.entity_names,
        "one is picked for each open tile",
        "每个空格随机选一个模板",
        example='["my_floor"]',
    )
    item_templates: tuple[str, ...] = setting(
        (), values.entity_names, "for dead ends", "放在死路里的物品", example='["my_item"]'
    )
    item_count: int = setting(
        0, whole(0, 1000), "how many dead ends get an item", "放几个物品", example="4"
    )

    trigger: str = setting(
        "button",
        values.trigger,
        'or "round_start", or the name of your own entity',
        '或 "round_start"，或你自己的实体的名字',
        section="In the game",
    )
    trigger_output: str | None = setting(
        None,
        values.entity_name,
        "which output of your entity",
        "用你的实体的哪个输出",
        example='"OnFullyOpen"',
    )
    reroll: bool = setting(
        True, switch, "whether a press replaces a maze that stands", "再按一次是否换掉现有的迷宫"
    )
    shift_every: int | None = setting(
        None,
        whole(0, 3600),
        "seconds between shifts of the walls; 0 for the relay maze_shift alone",
        "墙每隔多少秒变一次；0 表示只由 maze_shift 触发",
        example="30",
    )
    hooks: str | None = setting(
        None,
        values.script_path,
        "your own Squirrel, relative to this file",
        "你自己的 Squirrel 脚本，路径相对于本文件",
        example='"my_game.nut"',
    )
    weapons: bool = setting(
        False,
        switch,
        "in the complete map: guns, and damage",
        "完整地图里是否有枪和伤害",
        example="true",
    )
    players: int = setting(
        10,
        whole(1, max(game.player_slots for game in GAMES.values())),
        "how many to keep edicts for",
        "为多少名玩家预留 edict",
    )
    player_edicts: int = setting(
        DEFAULT_GAME.player_edicts,
        whole(1, 100),
        "and how many for each; 25 with every weapon slot full",
        "每名玩家占多少；武器带满约 25",
    )
    edict_limit: int = setting(
        1900,
        whole(100, EDICTS),
        "the maze keeps no slot at or above this",
        "迷宫不会占用此编号及以上的 edict",
    )
    race: bool = setting(
        False,
        switch,
        "a gate, a countdown, places and times",
        "比赛：闸门、倒计时、名次和用时",
        example="true",
    )
    countdown: int = setting(3, whole(0, 60), "seconds", "倒计时秒数")
    time_limit: int = setting(180, whole(1, 7200), "seconds", "限时秒数")
    finishers: str | None = setting(
        None,
        choice(*FINISH_TEAMS, red="t", blu="ct", blue="ct"),
        'who can finish: "all", "t" or "ct". Without a race, it adds the finish relays alone',
        '谁到终点才算数："all"、"t" 或 "ct"；不开比赛时只添加终点的 relay',
        example='"ct"',
    )
    at_finish: str = setting(
        "return",
        values.at_finish,
        'or "stay", or the name of an entity to go to',
        '到终点后："return" 回起点，"stay" 留下，或传送目标的名字',
    )
    end_round: bool = setting(
        False,
        switch,
        "whether the first finisher's team wins the round",
        "第一名所在的队是否赢得本回合",
        example="true",
    )
    language: str = setting("en", _LANGUAGES, 'or "zh"', '游戏内消息的语言："en" 或 "zh"')
    messages: tuple[tuple[str, str], ...] = setting(
        (),
        values.messages,
        "your own texts",
        "自定义消息",
        example='{finish = "Number {place} is through in {time} s!"}',
    )

    preset: str = setting(
        "none",
        choice("none", "forum"),
        "for a map that was made for the forum's script; see docs/forum.md",
        "替换论坛旧脚本，地图不用改；见 docs/forum.md",
        example='"forum"',
        option="forum",
        section="Coming from the forum's script",
        is_hidden=True,  # docs/forum.md names it, for the few who need it
    )
    density: float = setting(
        0.5,
        share,
        'with algorithm = "scatter": the share of tiles that are walls',
        '用于 algorithm = "scatter"：墙所占的比例',
    )

    # For each setting that the user gave: its value, and the file or option that gave it.
    given: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    places: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def profile(self) -> Profile:
        return GAMES[self.game]

    @property
    def has_rooms(self) -> bool:
        return ALGORITHMS[self.algorithm].has_rooms

    @property
    def has_finish(self) -> bool:
        """Whether the maze tells who finishes, in any map. The complete map always does."""
        return self.race or self.finishers is not None

    @property
    def finishers_go(self) -> str | None:
        """None leaves it to the map: back to the lobby in the complete map, and else nowhere."""
        return self.at_finish if self.race or "at_finish" in self.places else None

    @property
    def has_destination(self) -> bool:
        return self.at_finish not in ("return", "stay")

    @property
    def has_route_marks(self) -> bool:
        return self.race or self.hooks is not None

    @property
    def is_thin(self) -> bool:
        return self.wall_thickness < self.tile_size

    @property
    def is_symmetric(self) -> bool:
        return self.symmetry == "rotate"

    @property
    def has_own_trigger(self) -> bool:
        return self.trigger not in BUILT_IN_TRIGGERS

    @property
    def size_text(self) -> str:
        return f"{self.size[0]}x{self.size[1]}"

    def error(self, key: str, value: object, cure: str) -> ConfigError:
        return setting_error(self.places.get(key, ""), key, value, cure)


SETTINGS: dict[str, Setting] = {
    each.name: each.metadata["setting"] for each in fields(Config) if each.metadata
}


def setting_error(place: str, key: str, value: object, cure: str) -> ConfigError:
    shown = str(value).lower() if isinstance(value, bool) else str(value)
    shown = shown.replace("\b", "\\b").replace("\f", "\\f")  # TOML read them as escapes
    if not shown.isprintable() or not shown.strip():
        shown = repr(shown)
    if len(shown) > 70:
        shown = shown[:67] + "..."
    return ConfigError(f"{place + ': ' if place else ''}{key} is {shown}; {cure}")
