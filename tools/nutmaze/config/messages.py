"""What the script says in the game, in each language."""

import re

MAX_BYTES = 200  # the game's limit for a chat line is not known; a user message holds 255
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")

MORE_VALUES = {"finish": ("team",), "through": ("team",)}  # allowed, though not in the stock texts

TEXTS = {
    "en": {
        "failed": "The maze has a problem. The server console says what.",
        "missing": "the map has no {kind} named {name}. Add it, or inject the maze again.",
        "mismatch": "this script was made for another map, or for other settings. Build or inject "
        "again, then compile the map and install its script.",
        "empty": "the template {name} spawned nothing. Check that the map has it, the names in "
        "its Template keys, and that sv_env_entity_makers_enabled is 1.",
        "bad_yaw": "{name} has yaw {yaw}. Turn the maze by quarter turns only.",
        "no_room": "not built: it needs {need} edicts, {live} are in use and the limit is "
        "{limit}. Use a smaller maze or fewer entities.",
        "full": "not built yet: the server has too few free edicts below the limit of {limit}. It "
        "will be tried again. If this lasts, use a smaller maze or fewer entities.",
        "left_out": "the maze stands, but the route's marks or a hook's pieces were left out: the "
        "server has too few free edicts below the limit of {limit}.",
        "crowded": "not built: too many players are inside. Add an info_target named {name} "
        "outside the entrance.",
        "bad_seed": "build_seed takes a whole number from 0 to 2147483647.",
        "stopped": "the script was stopped three times in a row. See the errors above.",
        "no_blocks": "the walls are built from straight runs, which take about twice the edicts of "
        "blocks, because a func_instance has turned the maze. Turn it in Hammer instead.",
        "greeting": "Find your way through the maze to the tall beacon!",
        "greeting_race": "Press the wide orange button to start a race to the tall beacon!",
        "stays": "This maze stays. The button cannot replace it.",
        "in_use": "Someone is in the maze. Press again when they are through.",
        "no_maze": "There is no maze yet. Press the other button first.",
        "marked": "The way is marked on the floor already.",
        "countdown": "The race starts in {seconds}",
        "go": "Go!",
        "finish": "Place {place}: {time} seconds",
        "best": "Best time on this map so far: {time} seconds",
        "win": "{team} win!",
        "team_t": "",  # the game's profile names the teams
        "team_ct": "",
        "busy": "A race is on. Press again when it is over.",
        "through": "Through the maze in {time} seconds!",
        "timeout": "Time is up. The way is marked on the floor.",
    },
    "zh": {
        "failed": "迷宫出错了，原因请看服务器控制台。",
        "missing": "地图里没有名为 {name} 的 {kind}。请添加它，或重新注入迷宫。",
        "mismatch": "这个脚本与地图不匹配。请重新 build 或 inject，再编译地图并安装脚本。",
        "empty": "模板 {name} 没有生成任何实体。请检查地图里是否有它、它的 Template 键里的名字，"
        "以及 sv_env_entity_makers_enabled 是否为 1。",
        "bad_yaw": "{name} 的偏航角是 {yaw}。迷宫只能按 90 度旋转。",
        "no_room": "未生成：需要 {need} 个 edict，已用 {live} 个，上限 {limit} 个。"
        "请缩小迷宫或减少实体。",
        "full": "暂未生成：服务器在上限 {limit} 以内的空闲 edict 不够，稍后会重试。"
        "如果一直如此，请缩小迷宫或减少实体。",
        "left_out": "迷宫已生成，但服务器在上限 {limit} 以内的空闲 edict 不够，"
        "路线标记或脚本的物件未生成。",
        "crowded": "未生成：迷宫里的玩家太多。请在入口外添加名为 {name} 的 info_target。",
        "bad_seed": "build_seed 需要 0 到 2147483647 之间的整数。",
        "stopped": "脚本连续三次被中止，请看上面的错误。",
        "no_blocks": "func_instance 旋转了迷宫，所以墙改用直段生成，占用的 edict 约多一倍。"
        "请改在 Hammer 里旋转。",
        "greeting": "穿过迷宫，走到高高的光柱下！",
        "greeting_race": "按较宽的橙色按钮开始比赛，终点是高高的光柱！",
        "stays": "这个迷宫是固定的，按钮不能更换它。",
        "in_use": "迷宫里有人，等他们走完再按。",
        "no_maze": "还没有迷宫，请先按另一个按钮。",
        "marked": "路线已经标在地面上了。",
        "countdown": "比赛还有 {seconds} 秒开始",
        "go": "开始！",
        "finish": "第 {place} 名：{time} 秒",
        "best": "本图目前最好成绩：{time} 秒",
        "win": "{team}获胜！",
        "team_t": "",
        "team_ct": "",
        "busy": "比赛进行中，结束后再按。",
        "through": "走出迷宫，用时 {time} 秒！",
        "timeout": "时间到，路线已标在地面上。",
    },
}
