"""Behaves as vbsp, vvis or vrad is known to; or stands in for Wine, Steam or the game.

Each run is noted in the file FAKE_CALLS. FAKE_PLAN may hold, for one program: `say` (a text),
`status` (to end with at once), `leak`, `needs` (files in its folder), and `hang`
(a file for the ids of its processes).
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from sample_bsp import sample_bsp, zipped


def main(name, is_exe):
    arguments = sys.argv[1:]
    with open(os.environ["FAKE_CALLS"], "a", encoding="utf-8") as calls:
        calls.write(json.dumps([name, *arguments]) + "\n")
    if name == "wine":
        words = [re.sub(r"^Z:", "", word).replace("\\", "/") for word in arguments]
        os.execv(words[0], words)
    plan = json.loads(os.environ.get("FAKE_PLAN", "{}")).get(name, {})
    if name not in ("vbsp", "vvis", "vrad"):
        return game(name, plan)
    if plan.get("needs") and not all(map(os.path.isfile, plan["needs"])):
        sys.exit(53)  # Windows prints nothing for a DLL that is not in the program's folder
    print(f"Valve Software - {name}.exe")
    if is_exe and not "".join(arguments).isascii():
        fail(f"Error opening {arguments[-1]!a}")
    if not Path(arguments[arguments.index("-game") + 1], "gameinfo.txt").is_file():
        fail("Unable to find gameinfo.txt")
    given = Path(arguments[-1])
    bsp = given.with_suffix("").with_suffix(".bsp")  # the extension is stripped twice
    given.with_suffix(".log").write_text("log")
    print(plan.get("say", ""), flush=True)
    if "status" in plan:
        sys.exit(plan["status"])
    if "hang" in plan:
        hang(bsp, Path(plan["hang"]))
    if name == "vbsp":
        vbsp(given, bsp, plan.get("leak"))
    elif not given.with_suffix(".prt").exists():
        fail(f"LoadPortals: couldn't read {given.with_suffix('.prt')}")
    elif name == "vvis":
        write_bsp(bsp, b"visible")
    elif name == "vrad" and {"-hdr", "-both"} & {*arguments}:
        lights = given.with_suffix(".rad")
        lighting = b"lit" + (lights.read_bytes() if lights.exists() else b"")
        write_bsp(bsp, lighting + given.with_suffix(".prt").read_bytes())


def game(name, plan):
    """Steam's program ends at once. A game runs until its test ends."""
    print(plan.get("say", ""), flush=True)
    if "status" in plan or name == "steam":
        sys.exit(plan.get("status", 0))
    stop, end = Path(os.environ["FAKE_CALLS"]).with_suffix(".stop"), time.monotonic() + 120
    while not stop.exists() and time.monotonic() < end:
        time.sleep(0.05)


def fail(text):
    print(text)
    sys.exit(1)


def hang(bsp, ids):
    bsp.write_bytes(b"half a map")
    helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    ids.with_suffix(".new").write_text(f"{os.getpid()} {helper.pid}")
    ids.with_suffix(".new").replace(ids)
    time.sleep(120)


def with_instances(path, folder):
    data = path.read_bytes()
    for name in re.findall(r'"file" "(.+)"', data.decode("latin-1")):
        if not (name.isascii() and (folder / name).is_file()):
            fail(f"Could not open instance file {name}")
        data += with_instances(folder / name, folder)
    return data


def vbsp(map, bsp, leak):
    """The portal file carries all that was read to vrad, which puts it where tests can see it."""
    read = with_instances(map, map.parent)
    if leak:
        print(f"**** leaked ****\nEntity {leak} leaked!")
        map.with_suffix(".lin").write_text("0 0 0\n1 1 1\n")
    else:
        map.with_suffix(".prt").write_bytes(read)
    write_bsp(bsp, b"")


def write_bsp(bsp, lighting):
    pack = zipped({f"materials/maps/{bsp.stem.lower()}/cubemapdefault.vtf": b"sky"})
    if ready := os.environ.get("FAKE_BSP"):
        bsp.write_bytes(Path(ready).read_bytes() + lighting)
    else:
        version = 20 if "-both" in sys.argv else 21
        bsp.write_bytes(sample_bsp(pack, version=version, lighting=lighting))
