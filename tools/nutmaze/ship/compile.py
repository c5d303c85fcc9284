"""`compile`: from a map and its scripts to one .bsp in the game."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from nutmaze.bsp import pack_name, read_pack, with_pack
from nutmaze.errors import FileError
from nutmaze.files import PathLike
from nutmaze.findings import Finding
from nutmaze.ship.compilers import Compilers, find_compilers
from nutmaze.ship.contents import Contents
from nutmaze.ship.find_game import Install
from nutmaze.ship.loose import reconcile_loose_scripts
from nutmaze.ship.names import map_name
from nutmaze.ship.process import unwinding_on_signals
from nutmaze.ship.record import Record, claim, save, side_file
from nutmaze.ship.result import Compiled
from nutmaze.ship.rules import read_waivers
from nutmaze.ship.source import Source, digest_of, find_map
from nutmaze.ship.stages import Stages
from nutmaze.ship.workspace import Workspace
from nutmaze.vmf import read_map, scripts_folder


def compile_map(
    source: PathLike = "build",
    *,
    game_dir: PathLike | None = None,
    tools: PathLike | None = None,
    scripts: PathLike | None = None,
    out: PathLike | None = None,
    fast: bool = False,
    again: bool = False,
    force: bool = False,
    waive: Iterable[str] = (),
    check: bool = True,
    on_stage: Callable[[str], None] = lambda stage: None,
) -> Compiled:
    """Compiles a map or a build folder, packs its scripts, and puts it in the game or at `out`."""
    map = find_map(Path(source))
    install, compilers = find_compilers(map.game, game_dir, tools)
    job = Job(
        install=install,
        compilers=compilers,
        scripts=scripts,
        out=out,
        fast=fast,
        again=again,
        force=force,
        waive=read_waivers(waive),
        check=check,
        on_stage=on_stage,
    )
    return job.run(map.path)


@dataclass(frozen=True, kw_only=True)
class Job:
    """How to compile. The fields are `compile_map`'s arguments."""

    install: Install
    compilers: Compilers
    scripts: PathLike | None
    out: PathLike | None
    fast: bool
    again: bool
    force: bool
    waive: frozenset[str]
    check: bool
    on_stage: Callable[[str], None]

    def target(self, map: Path) -> Path:
        if self.out is None:
            return self.install.folder / "maps" / f"{map_name(map.stem)}.bsp"
        if Path(self.out).suffix.lower() != ".bsp":
            raise FileError(f"-o is {self.out}; give a file name that ends in .bsp")
        return Path(self.out)

    def sample_commands(self, map: Path) -> list[list[str]]:
        """The compilers' commands, with TEMP for the folder that each compile makes."""
        copy = Path("TEMP", f"{map_name(self.target(map).stem)}.vmf")
        return self.compilers.commands(
            self.install.game, self.install.folder.resolve(), copy, self.fast
        )

    def run(self, map: Path, *, dry_run: bool = False) -> Compiled:
        result = Compiled(game=self.install.game, map=map, bsp=self.target(map))
        record = claim(result.bsp, map, self.force)
        # vbsp writes the map's name into the paths of its cubemaps, so it must get the final one.
        source = Source(read_map(map, game_folder=self.install.folder), map_name(result.bsp.stem))
        scripts = scripts_folder(map) if self.scripts is None else Path(self.scripts)
        contents = Contents(source.map, scripts, self.install.folder)
        result.notes += _name_notes(result, source.name, self.out is None) + contents.notes
        if not self._admit(source.findings + contents.findings, result):
            return result
        files, compilers = contents.files, self.compilers.digest()
        wanted = (source.digest, compilers, self.fast, self.waive, files)
        if record is None or self.again or not record.serves(*wanted):
            record, result.action = None, "compiled"
        else:
            result.action = "unchanged" if record.packed == _digests(files) else "repacked"
        result.packed = sorted(files)
        if dry_run:
            result.commands += self.sample_commands(map) if record is None else []
            return result
        if result.action != "unchanged":
            with unwinding_on_signals(), Workspace() as workspace:
                compiled = result.bsp if record else workspace.folder / f"{source.name}.bsp"
                record = record or self._compile(source, compilers, workspace, result)
                if record is None:
                    result.action, result.packed = "failed", []
                    return result
                self.on_stage("pack")
                data, record = _pack(compiled, files, record, workspace.folder / "packed.tmp")
                record = replace(record, map=os.path.realpath(map))
                result.backup = save(result.bsp, data, record, self.force)
        side_file(result.bsp, "lin").unlink(missing_ok=True)
        if result.bsp.resolve().parent == (self.install.folder / "maps").resolve():
            reconcile_loose_scripts(self.install.folder, files, result)
        if self.check:
            self.on_stage("check")
            _check(result, self.waive)
        return result

    def _admit(self, findings: list[Finding], result: Compiled) -> bool:
        """Adds findings to the result. Returns whether the compile may go on."""
        for finding in dict.fromkeys(findings):
            (result.waived if finding.code in self.waive else result.findings).append(finding)
        return result.ok

    def _compile(
        self, source: Source, compilers: str, workspace: Workspace, result: Compiled
    ) -> Record | None:
        """The record of the map as the compilers left it, or None if they failed."""
        stages = Stages(
            source=source,
            install=self.install,
            compilers=self.compilers,
            is_fast=self.fast,
            waive=self.waive,
            on_stage=self.on_stage,
        )
        findings = list(stages.run(workspace, result))
        if not self._admit(findings, result):
            return None
        return Record(
            map="",
            bsp="",
            source=source.digest,
            compilers=compilers,
            is_fast=self.fast,
            waived=sorted({finding.code for finding in findings}),
            packed={},
            displaced=[],
        )


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: digest_of(data) for name, data in files.items()}


def _name_notes(result: Compiled, name: str, is_named_by_us: bool) -> list[str]:
    if is_named_by_us and name != result.map.stem.lower():
        return [f"the map is called {name} in the game, where only a-z, 0-9, _ and - are safe"]
    if name != result.bsp.stem.lower():
        return [f"the game may not load {result.bsp.name}; only a-z, 0-9, _ and - are safe there"]
    return []


def _pack(bsp: Path, files: dict[str, bytes], record: Record, trial: Path) -> tuple[bytes, Record]:
    """The map with `files` packed instead of those that we packed before, and its new record."""
    theirs = {name: data for name, data in read_pack(bsp).items() if name not in record.packed}
    displaced = [name for name in theirs if pack_name(name) in files]
    whole = {name: data for name, data in theirs.items() if name not in displaced}
    whole |= sorted(files.items())
    data = with_pack(bsp, whole)
    trial.write_bytes(data)
    if read_pack(trial) != whole:
        raise FileError(f"{trial}: the packed files did not read back as written; check the disk")
    displaced = [*record.displaced, *map(pack_name, displaced)]
    return data, replace(record, bsp=digest_of(data), packed=_digests(files), displaced=displaced)


def can_simulate() -> bool:
    return bool(os.environ.get("NUTMAZE_SQ") or find_spec("squirrel"))


def _check(result: Compiled, waive: frozenset[str]) -> None:
    """Plays the finished .bsp in the simulator, if there is a Squirrel to play it on."""
    if not can_simulate():
        return
    from nutmaze.check import CODES, check_maps

    report = check_maps(result.bsp, waive=waive.intersection(CODES))
    result.is_checked = True
    result.findings += report.findings
    result.waived += (finding for file in report.files for finding in file.waived)
    result.notes += (f"not judged: {what}" for file in report.files for what in file.not_judged)
