"""`compile`: from a map and the files that it uses to one .bsp in the game."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from nutmaze.bsp import bsp_version, pack_name, read_pack, with_pack
from nutmaze.engine import map_name
from nutmaze.errors import FileError
from nutmaze.files import PathLike
from nutmaze.findings import Finding
from nutmaze.project import refresh_map
from nutmaze.ship.compilers import Compilers, find_compilers
from nutmaze.ship.find_game import Install, games_for
from nutmaze.ship.last_check import can_simulate, compile_errors, simulate
from nutmaze.ship.loose import reconcile_loose_scripts
from nutmaze.ship.process import unwinding_on_signals
from nutmaze.ship.record import Record, claim, save, side_file
from nutmaze.ship.result import Compiled
from nutmaze.ship.rules import read_waivers
from nutmaze.ship.source import Source, digest_of, find_map
from nutmaze.ship.stages import Stages
from nutmaze.ship.workspace import Workspace
from nutmaze.vmf import Map, Script, read_map

if TYPE_CHECKING:
    from nutmaze.ship.contents import Contents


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
    """Compiles a map or a build folder, packs its files, and puts it in the game or at `out`."""
    map, notes = current_map(find_map(Path(source)), scripts)
    install, compilers = find_compilers(games_for(map), game_dir, tools)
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
    result = job.run(map.path)
    result.notes[:0] = notes
    return result


def current_map(map: Map, scripts: PathLike | None, dry_run: bool = False) -> tuple[Map, list[str]]:
    """The map once it is up to date with its config and hooks, and notes on what that took."""
    notes = refresh_map(map, scripts, dry_run=dry_run)
    return read_map(map.path) if notes else map, notes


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
        from nutmaze.ship.contents import Contents  # late, since srctools is slow to import

        game, folder = self.install.game, self.install.folder
        result = Compiled(game=game, map=map, bsp=self.target(map))
        record = claim(result.bsp, map, self.force)
        # vbsp writes the map's name into the paths of its cubemaps, so it must get the final one.
        whole = replace(read_map(map, game_folder=folder), game=game)
        source = Source(whole, map_name(result.bsp.stem))
        contents = Contents(source, self._given_scripts(), folder)
        files, digests = contents.files, _digests(contents.files)
        new_scripts = (
            Script(contents.places[name], data)
            for name, data in files.items()
            if name.endswith(".nut") and not (record and record.packed.get(name) == digests[name])
        )
        result.notes += _name_notes(result, source.name, self.out is None) + contents.notes
        findings = [
            *source.findings,
            *contents.findings,
            *compile_errors(new_scripts, source.map.game),
        ]
        if not self._admit(findings, result):
            return result
        inputs = _digest_of_inputs(source, contents)
        wanted = (game.key, inputs, self.compilers.digest(), self.fast, self.waive, files)
        if record is None or self.again or not record.serves(*wanted):
            record, result.action = None, "compiled"
        else:
            result.action = "unchanged" if record.packed == digests else "repacked"
        if dry_run:
            result.commands += self.sample_commands(map) if record is None else []
        elif result.action == "unchanged":
            self._check(result.bsp, contents.places, result)
        elif not self._write(source, inputs, contents, record, result):
            result.action = "failed"
            return result
        result.packed = sorted(files)
        if not dry_run:
            with suppress(OSError):  # the folder may be read-only
                side_file(result.bsp, "lin").unlink()
            if result.bsp.resolve().parent == (folder / "maps").resolve():
                reconcile_loose_scripts(folder, files, result)
        return result

    def _given_scripts(self) -> Path | None:
        if self.scripts is not None and not os.path.isdir(self.scripts):
            raise FileError(f"--scripts is {self.scripts}; give the folder of the map's .nut files")
        return None if self.scripts is None else Path(self.scripts)

    def _write(
        self,
        source: Source,
        inputs: str,
        contents: Contents,
        record: Record | None,
        result: Compiled,
    ) -> bool:
        """Compiles, unless `record` still holds; then packs, checks and saves, or returns False."""
        with unwinding_on_signals(), Workspace() as workspace:
            compiled = result.bsp if record else workspace.folder / f"{source.name}.bsp"
            record = record or self._compile(source, inputs, workspace, result)
            if record is None:
                return False
            self.on_stage("pack")
            trial = workspace.folder / "packed.tmp.bsp"
            record = _pack(compiled, contents.files, record, trial)
            if not self._check(trial, contents.places, result):
                return False
            record = replace(record, map=os.path.realpath(result.map))
            result.backup = save(result.bsp, trial, record, self.force)
            return True

    def _check(self, bsp: Path, places: Mapping[str, str], result: Compiled) -> bool:
        """Returns whether the map may be installed."""
        if not (self.check and can_simulate()):
            return True
        self.on_stage("check")
        return simulate(bsp, places, self.waive, result)

    def _admit(self, findings: list[Finding], result: Compiled) -> bool:
        """Adds findings to the result. Returns whether the compile may go on."""
        for finding in dict.fromkeys(findings):
            (result.waived if finding.code in self.waive else result.findings).append(finding)
        return result.ok

    def _compile(
        self, source: Source, inputs: str, workspace: Workspace, result: Compiled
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
        self._check_version(workspace.folder / f"{source.name}.bsp")
        return Record(
            map="",
            game=self.install.game.key,
            bsp="",
            source=inputs,
            compilers=self.compilers.digest(),
            is_fast=self.fast,
            waived=sorted({finding.code for finding in findings}),
            packed={},
            displaced=[],
        )

    def _check_version(self, bsp: Path) -> None:
        game, version = self.install.game, bsp_version(bsp)
        if version not in game.shipping.bsp_versions:
            raise FileError(
                f"{self.compilers.folder}: these compilers write BSP version {version}, which "
                f"{game.title} cannot load; use its own. {game.shipping.how_to_get_compilers}"
            )


def _digest_of_inputs(source: Source, contents: Contents) -> str:
    """Without custom materials and models it is the map's own, which older records hold."""
    custom = contents.compiled_in
    return digest_of(f"{source.digest}{custom!a}".encode()) if custom else source.digest


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: digest_of(data) for name, data in files.items()}


def _name_notes(result: Compiled, name: str, is_named_by_us: bool) -> list[str]:
    if is_named_by_us and name != result.map.stem.lower():
        return [f"the map is called {name} in the game, where only a-z, 0-9, _ and - are safe"]
    if name != result.bsp.stem.lower():
        return [f"the game may not load {result.bsp.name}; only a-z, 0-9, _ and - are safe there"]
    return []


def _pack(bsp: Path, files: dict[str, bytes], record: Record, trial: Path) -> Record:
    """Writes `trial`, with `files` instead of those that we packed before. Returns its record."""
    theirs = {name: data for name, data in read_pack(bsp).items() if name not in record.packed}
    displaced = {name for name in theirs if pack_name(name) in files}
    whole = {name: data for name, data in theirs.items() if name not in displaced}
    whole |= sorted(files.items())
    data = with_pack(bsp, whole)
    trial.write_bytes(data)
    if read_pack(trial) != whole:
        raise FileError(f"{trial}: the packed files did not read back as written; check the disk")
    names = [*record.displaced, *sorted(map(pack_name, displaced))]
    return replace(record, bsp=digest_of(data), packed=_digests(files), displaced=names)
