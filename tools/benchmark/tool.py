"""How fast the tool itself is, through the command and through the Python API."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import nutmaze
from nutmaze.vmf.read import read_map

from .cases import FEATURES, Row

_VDF_ROUND_TRIP = (
    "import sys, vdf; text = open(sys.argv[1], encoding='latin-1');"
    "data = vdf.load(text, mapper=vdf.VDFDict, merge_duplicate_keys=False, escaped=False);"
    "vdf.dump(data, open(sys.argv[2], 'w', encoding='latin-1'), pretty=True, escaped=False)"
)
_SOURCE = Path(nutmaze.__file__).parents[1]
_PLACE = ("--at", "12000,12000,12000", "--force")


def _process(*arguments: object, runs: int = 5, source: Path = _SOURCE) -> tuple[float, float]:
    """The median seconds and the peak megabytes of a process, with the nutmaze in `source`."""
    seconds, megabytes = [], 0.0
    for _ in range(runs):
        began = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": str(source), "NUTMAZE_SQ": ""},  # as users run it
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds.append(time.perf_counter() - began)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1):
            raise subprocess.CalledProcessError(child.returncode, child.args)
        megabytes = max(megabytes, usage.ru_maxrss / 1024)
    return median(seconds), megabytes


_command = partial(_process, "-m", "nutmaze")


def _call(function: Callable[[], object]) -> float:
    function()
    began = time.perf_counter()
    function()
    return time.perf_counter() - began


def against_release(folder: Path, release: Path | None) -> Iterator[Row]:
    """`release` is a checkout. The two run by turns, so that a busy moment slows both."""
    sources = [_SOURCE, release.absolute() / "tools"] if release else [_SOURCE]
    for source in sources:
        compileall.compile_dir(source / "nutmaze", quiet=1)  # as pip does on installing
    for measure, runs, command in (
        ("`build`, default", 61, "build -o {}/small{}"),
        ("`build`, 101x101", 11, "build -o {}/large{} --size 101"),
        ("`check`, default", 11, "check {}/small0"),
        ("`check`, 1,000 presses of the default", 5, "check {}/small0 --presses 1000"),
        ("`check`, 20 presses of 101x101", 5, "check {}/large0"),
    ):
        seconds: list[list[float]] = [[] for _ in sources]
        for run, (index, source) in product(range(runs), enumerate(sources)):
            words = [word.format(folder / f"own{index}", run) for word in command.split()]
            seconds[index].append(_command(*words, runs=1, source=source)[0])
        result = f"{median(seconds[0]):.2f} s"
        if release is None:
            yield Row(measure, result)
        else:
            ratio = median(ours / theirs for ours, theirs in zip(*seconds, strict=True))
            yield Row(
                measure,
                f"{result}, {ratio:.2f} of the release's",
                "1, and 0.05 for noise",
                ratio <= 1.05,
            )


def against_vdf(folder: Path, large_map: Path | None) -> Iterator[Row]:
    if large_map is not None:
        peers, runs = [], []
        for run in range(11):  # by turns, so that a busy moment slows both
            peers.append(_process("-c", _VDF_ROUND_TRIP, large_map, folder / "vdf.vmf", runs=1)[0])
            output = folder / f"in{run}.vmf"
            runs.append(_command("inject", large_map, *_PLACE, "-o", output, runs=1))
        peer = median(peers)
        inject, memory = median(run[0] for run in runs), max(run[1] for run in runs)
        result = (
            f"{inject:.2f} s, {peer / inject:.1f}x faster than vdf's {peer:.2f} s; {memory:.0f} MB"
        )
        yield Row(
            f"`inject` into {large_map.name}",
            result,
            "2x, 100 MB",
            peer >= 2 * inject and memory < 100,
        )


def _tenfold(source: Path, target: Path) -> None:
    """The map at ten times its size. What is repeated takes no edict, so that it still plays."""
    host = read_map(source)
    data = host.root.data
    free = (e.block for e in host.entities if e.classname in ("func_detail", "prop_static"))
    entities = b"".join(data[b.start : b.end] + b"\n" for b in free)
    blocks = (solid for world, _ in host.root.find("world") for solid, _ in world.find("solid"))
    solids = b"".join(data[block.start : block.end] + b"\n" for block in blocks)
    times = round(9 * len(data) / len(solids + entities))
    end = next(block.end - 1 for block, _ in host.root.find("world"))
    with target.open("wb") as file:
        file.writelines([data[:end], *[solids] * times, data[end:], *[entities] * times])


def scaling(folder: Path, large_map: Path | None) -> Iterator[Row]:
    def row(measure: str, *arguments: object) -> Row:
        seconds, megabytes = _command(*arguments, runs=1)
        return Row(measure, f"{seconds:.2f} s, {megabytes:.0f} MB")

    hooks = Path(FEATURES["hooks, 21x21"]["hooks"]).read_bytes()
    script = nutmaze.build_maze(out=folder, race=True).script.read_bytes()
    for times in (1, 10, 50):
        (folder / "long.nut").write_bytes(script * times)
        yield row(
            f"`check` a script of {len(script) * times // 1000} kB", "check", folder / "long.nut"
        )
    for count in (100, 1000):
        (folder / f"scripts{count}").mkdir()
        for number in range(count):
            (folder / f"scripts{count}" / f"{number}.nut").write_bytes(hooks + b"// %d" % number)
        yield row(f"`check` a folder of {count} scripts", "check", folder / f"scripts{count}")
    for side in (15, 47, 101, 151):
        size = ("--size", side, "--seed", 1)
        yield row(f"`build`, {side}x{side}", "build", *size, "-o", folder / "sized")
        yield row(f"`check`, {side}x{side}", "check", folder / "sized")
        for output in (("--format", "text"), ("-o", folder / "a.svg"), ("-o", folder / "a.png")):
            yield row(
                f"`preview` as {str(output[1])[-4:].strip('.')}, {side}x{side}",
                "preview",
                *size,
                *output,
            )
    yield row("`preview`, sheet of 12", "preview", "--count", 12, "-o", folder / "a.png")
    if large_map is not None:
        _tenfold(large_map, folder / "tenfold.vmf")
        for source in (large_map, folder / "tenfold.vmf"):
            size_text, out = f"{source.stat().st_size / 1e6:.1f} MB", folder / "host" / source.name
            yield row(f"`inject`, map of {size_text}", "inject", source, *_PLACE, "-o", out)
            yield row(f"`check`, map of {size_text}", "check", out)
            yield row(f"`remove`, map of {size_text}", "remove", out)


def shipping(folder: Path) -> Iterator[Row]:
    """Needs the compilers, in NUTMAZE_TOOLS, and their game's folder, in NUTMAZE_GAME."""
    game = os.environ["NUTMAZE_GAME"]
    for side in (15, 47, 101):
        built, bsp = nutmaze.build_maze(out=folder, size=side), folder / f"maze{side}.bsp"
        began = time.perf_counter()
        done = nutmaze.compile_map(folder, game_dir=game, out=bsp, fast=True, check=False)
        own = time.perf_counter() - began - done.compiler_seconds
        result = f"{own:.2f} s, and {done.compiler_seconds:.1f} s for the compilers with `--fast`"
        yield Row(f"`compile_map`, {side}x{side}", result)
        arguments = ("compile", folder, "--game-dir", game, "-o", bsp, "--fast", "--no-check")
        yield Row("`compile`, nothing changed", f"{_command(*arguments)[0]:.2f} s")
        script = built.script.read_bytes()
        built.script.write_bytes(script + b"// changed")
        repack, _ = _command(*arguments, runs=1)
        built.script.write_bytes(script)
        yield Row("`compile`, only the script changed", f"{repack:.2f} s", "1 s", repack < 1)
        seconds, megabytes = _command("check", bsp, runs=1)
        size = f"{bsp.stat().st_size / 1e6:.1f} MB"
        yield Row(f"`check` the .bsp of {size}", f"{seconds:.2f} s, {megabytes:.0f} MB")


def packing(folder: Path) -> Iterator[Row]:
    """Needs the compilers too. Each custom material is two files."""
    for count in (500, 5000):
        nutmaze.build_maze(out=folder / f"pack{count}", size=5)
        path = folder / f"pack{count}" / "maps" / "maze.vmf"
        materials = folder / f"pack{count}" / "materials"
        materials.mkdir()
        with path.open("a") as map:
            for number in range(count):
                name = f"custom{number}"
                (materials / f"{name}.vmt").write_text(f'Sprite {{ "$basetexture" "{name}" }}')
                (materials / f"{name}.vtf").write_bytes(bytes(4096))
                keys = f'"classname" "infodecal"\n"origin" "0 0 8"\n"texture" "{name}"'
                map.write(f"entity\n{{\n{keys}\n}}\n")
        began = time.perf_counter()
        game, bsp = os.environ["NUTMAZE_GAME"], folder / f"pack{count}.bsp"
        done = nutmaze.compile_map(path, game_dir=game, out=bsp, fast=True, check=False)
        own = time.perf_counter() - began - done.compiler_seconds
        yield Row(f"`compile_map`, packing {len(done.packed)} files", f"{own:.2f} s")


def api(folder: Path) -> Iterator[Row]:
    for name, options in FEATURES.items():
        build = _call(partial(nutmaze.build_maze, None, out=folder, **options))
        maze = _call(partial(nutmaze.generate_maze, None, **options))
        yield Row(name, f"`build_maze` {build * 1000:.0f} ms, `generate_maze` {maze * 1000:.0f} ms")
