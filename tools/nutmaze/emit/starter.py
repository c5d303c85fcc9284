"""`init`: a commented config to start from."""

import json
from pathlib import Path

from nutmaze.config import SETTINGS, Config, load_config
from nutmaze.errors import FileError
from nutmaze.files import PathLike, write_files
from nutmaze.resources import render

_CHINESE_SECTIONS = {
    "Shape": "形状",
    "Walls and floor, in Hammer units": "墙和地面，单位同 Hammer",
    "Your own pieces": "你自己的部件",
    "In the game": "游戏里",
    "Coming from the forum's script": "论坛旧脚本的用户",
}


def write_config(
    path: PathLike = "maze.toml", *, force: bool = False, language: str = "en"
) -> Path:
    """Writes a config in which every setting is a comment, in English or Chinese."""
    target = Path(path) / "maze.toml" if Path(path).is_dir() else Path(path)
    if target.exists() and not force:
        raise FileError(f"{target}: this file exists; edit it, or use --force to replace it")
    is_chinese = load_config(language=language).language == "zh"
    rows = [
        {
            "section": _CHINESE_SECTIONS.get(setting.section) if is_chinese else setting.section,
            "key": key,
            "value": setting.example or json.dumps(getattr(Config, key)),
            "help": setting.chinese_help if is_chinese else setting.help,
        }
        for key, setting in SETTINGS.items()
    ]
    text = render("maze.toml.j2", rows=rows, is_chinese=is_chinese)
    write_files({target: text.encode()}, back_up=[target])
    return target
