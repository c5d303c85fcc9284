"""Runs vbsp, vvis and vrad on a copy of a map, and stops at the first fault."""

import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from nutmaze.files import cannot_write, read_file, write_files
from nutmaze.findings import Finding
from nutmaze.ship.compilers import STAGES, Compilers
from nutmaze.ship.find_game import Install
from nutmaze.ship.process import run_logged
from nutmaze.ship.record import file_digest, side_file
from nutmaze.ship.result import Compiled
from nutmaze.ship.source import Source
from nutmaze.ship.transcript import failure, read_transcript
from nutmaze.ship.workspace import Workspace
from nutmaze.vmf import decode


@dataclass(frozen=True, kw_only=True)
class Stages:
    source: Source
    install: Install
    compilers: Compilers
    is_fast: bool
    waive: Container[str]
    on_stage: Callable[[str], None]

    def run(self, workspace: Workspace, result: Compiled) -> Iterator[Finding]:
        """Writes NAME.bsp in the workspace. It stops at a finding that is not waived."""
        for name, data in self.source.files.items():
            (workspace.folder / name).write_bytes(data)
        map = workspace.folder / f"{self.source.name}.vmf"
        bsp = map.with_suffix(".bsp")
        compilers, game = self.compilers, self.install.folder.resolve()
        if compilers.are_for_windows:
            folder = workspace.with_libraries(compilers.folder, self.install.top)
            compilers = replace(compilers, folder=workspace.ascii_path(folder))
            game = workspace.ascii_path(game)
        commands = compilers.commands(self.install.game, game, map, self.is_fast)
        result.log = side_file(result.bsp, "log")
        with _open_log(result.log) as log:
            side_file(result.bsp, "lin").unlink(missing_ok=True)
            for stage, command in zip(STAGES, commands, strict=True):
                self.on_stage(stage)
                result.commands.append(command)
                log.write(f"> {' '.join(command)}\n".encode(errors="replace"))
                before, offset, start = _state(bsp), log.tell(), time.perf_counter()
                status = run_logged(command, compilers.folder, log)
                result.compiler_seconds += time.perf_counter() - start
                log.seek(offset)
                text = decode(log.read())
                findings = read_transcript(stage, text, self.source, _keep_pointfile(map, result))
                is_explained = any(finding.code not in self.waive for finding in findings)
                yield from findings
                if is_explained:
                    return
                if what := _fault(status, _state(bsp) != before):
                    workspace.require_space()
                    yield failure(stage, what, text, result.log)
                    return


@contextmanager
def _open_log(path: Path) -> Iterator[BinaryIO]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w+b", buffering=0) as log:
            yield log
    except OSError as error:
        raise cannot_write(path, error) from None


def _keep_pointfile(map: Path, result: Compiled) -> Path | None:
    written, kept = map.with_suffix(".lin"), side_file(result.bsp, "lin")
    if not written.is_file():
        return None
    write_files({kept: read_file(written)})
    return kept


def _state(bsp: Path) -> str | None:
    return file_digest(bsp) if bsp.is_file() else None


def _fault(status: int, has_written: bool) -> str | None:
    if status < 0:
        return f"crashed, with signal {-status}"
    if status:
        return f"ended with status {status if status < 256 else hex(status)}"
    return None if has_written else "wrote no map"
