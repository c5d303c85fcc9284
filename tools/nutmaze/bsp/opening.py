"""Opens a compiled map with srctools."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nutmaze.bsp.header import damaged, read_header
from nutmaze.errors import FileError, NutmazeError

if TYPE_CHECKING:
    from srctools.bsp import BSP


@contextmanager
def open_bsp(path: Path) -> Iterator[BSP]:
    """A map to read from. Never save it: srctools rewrites parsed lumps, and misaligns all.

    srctools parses a lump when it is first used, so a failure inside the `with` block is also
    taken for damage, and raised as a MapError.
    """
    if not path.is_file():
        raise FileError(f"{path}: there is no such file; check the path")
    try:
        with path.open("rb") as file:
            read_header(file, path)  # srctools would allocate any length that the header claims
        from srctools.bsp import BSP

        yield BSP(path)
    except NutmazeError:
        raise
    except PermissionError as error:
        raise FileError(f"{path}: cannot read it: {error.strerror}; check the path") from None
    except Exception as error:  # srctools has no error of its own for bad data
        reason = f"{type(error).__name__}: {error}"
        raise damaged(
            path, f"the map is damaged, or has another game's layout ({reason})"
        ) from error
