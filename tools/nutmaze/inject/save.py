"""Writes an edited map, and keeps the old one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from nutmaze.errors import MapError
from nutmaze.files import PathLike, existing_bytes, write_files


@dataclass(frozen=True, kw_only=True)
class Edit:
    """What became of a map."""

    map: Path
    backup: Path | None
    is_changed: bool
    notes: tuple[str, ...]


def refuse(map: PathLike, problems: list[str], way_on: str = "--force goes on regardless") -> None:
    if problems:
        lines = "".join(f"\n- {problem}" for problem in problems[:12])
        more = f"\n- and {len(problems) - 12} more" if len(problems) > 12 else ""
        raise MapError(f"{map}: nothing was written ({way_on}):{lines}{more}")


def save_map(
    target: Path,
    data: bytes,
    others: Mapping[Path, bytes],
    notes: list[str],
    edited: Collection[Path] = (),
) -> Edit:
    """Writes the map and the other files, or none of them. The map and `edited` get backups."""
    is_changed = existing_bytes(target) != data
    backups = write_files({target: data, **others}, back_up=[target, *edited])
    backup = backups.pop(target, None)
    said = [*notes, *(f"the old {path} is now {kept.name}" for path, kept in backups.items())]
    return Edit(map=target, backup=backup, is_changed=is_changed, notes=tuple(said))
