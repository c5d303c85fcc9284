"""`walk`: opens the window on a config or a map, or saves a picture of it."""

import io
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nutmaze.errors import FileError
from nutmaze.files import PathLike, write_files
from nutmaze.viewer.display import HEIGHT, WIDTH, open_window
from nutmaze.viewer.session import Session
from nutmaze.viewer.source import Source


def walk_map(
    source: PathLike | None = None,
    *,
    scripts: PathLike | None = None,
    picture: PathLike | None = None,
    above: bool = False,
    on_open: Callable[[], None] = lambda: None,
    on_text: Callable[[str], None] = lambda text: None,
    **settings: Any,
) -> None:
    """Returns when the window is closed, or the picture is saved.

    `source` is a config, which `settings` override; or a .vmf, a .bsp or a build folder.
    `on_text` gets each line that the window shows.
    """
    if picture is not None and Path(picture).suffix.lower() != ".png":
        raise FileError(f"{picture}: the picture is a PNG; end its name with .png")
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory("", "nutmaze", ignore_cleanup_errors=True))
        path, folder = (None if each is None else Path(each) for each in (source, scripts))
        files = Source(path, folder, settings, Path(scratch))
        session = Session(files.load())
        stack.callback(session.close)
        map = session.game.map
        window = open_window(f"{map.path.stem} - {map.game.title} - nutmaze", picture is None)
        stack.callback(window.close)
        if picture is not None:
            write_files({Path(picture): _picture(session, above)})
            for note in session.loaded.notes:
                on_text(note)
            for message in session.take_messages():
                if message.kind in ("note", "error"):
                    on_text(message.text)
            return

        from nutmaze.viewer.window import Viewer

        viewer = Viewer(window, files, session, on_text)
        stack.callback(lambda: viewer.session.close())
        viewer.is_above = above
        viewer.frame(0)
        on_open()
        viewer.run()


def _picture(session: Session, is_above: bool) -> bytes:
    """It is drawn at twice the size, which smooths the edges."""
    from nutmaze.viewer.graphics import Canvas
    from nutmaze.viewer.renderer import Renderer

    session.have_mazes_built()
    if is_above:
        session.yaw += 32  # seen from a corner, two sides of each wall show
    canvas, file = Canvas((2 * WIDTH, 2 * HEIGHT)), io.BytesIO()
    Renderer(4096).draw(session, canvas, is_above)
    canvas.image().reduce(2).save(file, "PNG")
    return file.getvalue()
