"""Custom materials, models and sounds are packed with no list, and the game's own are not."""

import io
import os
import struct
from pathlib import Path

import pytest
from fake_game import write
from srctools.dmx import Attribute
from srctools.particles import Particle
from srctools.vpk import VPK

from nutmaze import build_maze
from nutmaze.bsp import read_pack
from support import add_entity, append, edit

SEARCH_PATHS = """"GameInfo" { FileSystem {
    SteamAppId 730
    SearchPaths {
        game+mod csgo/custom/*
        Game |gameinfo_path|../mine
        game |all_source_engine_paths|hl2/misc.vpk
        game_lv csgo/low_violence
        Game |gameinfo_path|.
    }
} }"""


def material(folder, name):
    write(folder / f"materials/{name}.vmt", f'"LightmappedGeneric" {{ "$basetexture" "{name}" }}')
    write(folder / f"materials/{name}.vtf", "picture")
    return {f"materials/{name}.vmt".lower(), f"materials/{name}.vtf".lower()}


def archive(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with VPK(path, mode="w") as vpk:
        for name, text in files.items():
            vpk.add_file(name, text.encode())


def model(folder, texture):
    """A version 49 .mdl, with one texture in one folder and nothing else."""
    data = bytearray(1024)
    struct.pack_into("<4si", data, 0, b"IDST", 49)
    struct.pack_into("<7i", data, 204, 1, 512, 1, 600, 1, 1, 604)  # textures, folders, skins
    struct.pack_into("<2i", data, 232, 1, 700)  # a body part, with a model, with a mesh
    struct.pack_into("<4i", data, 700, 0, 1, 0, 16)
    struct.pack_into("<2i", data, 716 + 72, 1, 148)
    struct.pack_into("<i", data, 512, 108)
    struct.pack_into("<i", data, 600, 660)
    struct.pack_into("40s40s", data, 620, texture.encode(), folder.encode())
    return bytes(data)


def test_a_settings_material_and_sound_are_packed(game, build):
    wanted = material(game.folder, "Mine/Hedge")
    material(game.folder, "mine/unused")
    write(game.folder / "sound/mine/ding.wav", "")
    write("hooks.nut", 'function ding() { self.EmitSound("*mine/ding.wav") }')
    build(size=5, wall_material="mine/hedge", hooks="hooks.nut")
    packed = {name for name in game.compile().packed if name.startswith(("materials", "sound"))}
    assert packed == {*wanted, "sound/mine/ding.wav"}


def test_what_keys_outputs_and_the_sky_name_is_packed_with_all_that_it_needs(game, host):
    wanted = material(game.folder, "models/crate/wood") | material(Path(), "sign")
    wanted |= material(game.folder, "skybox/dawnup") | material(game.folder, "glow")
    files = {"models/crate.mdl": model("models/crate/", "wood"), "models/crate.dx90.vtx": ""}
    files |= {"sound/a.wav": "", "sound/b.mp3": "", "sound/c.wav": ""}
    files["maps/host_level_sounds.txt"] = '"My.Sound" { wave ")c.wav" }'
    for name, data in files.items():
        write(game.folder / name, data)
    outputs = [("OnUser1", "s", "AddOutput", "message b.mp3")]
    add_entity(host, "prop_dynamic", model="Models\\Crate.mdl", outputs=outputs)
    add_entity(host, "ambient_generic", "s", message="#a.wav")
    add_entity(host, "info_overlay", material="SIGN")
    add_entity(host, "env_sprite", model="glow.spr")
    edit(host, '"skyname" "', '"skyname" "dawn"\n"old" "')
    done = game.compile(host)
    assert (done.notes, set(done.packed)) == ([], {*wanted, *files})


def test_search_paths_are_followed_and_what_the_game_ships_is_left_out(game, host):
    write(game.folder / "gameinfo.txt", SEARCH_PATHS)
    stock = '"LightmappedGeneric" { "$bumpmap" "bumps" }'
    archive(game.root / "hl2/misc_dir.vpk", {"materials/stock.vmt": stock, "sound/s.wav": ""})
    archive(game.folder / "pak01_dir.vpk", {"materials/bumps.vtf": ""})
    archive(game.folder / "custom/kit.vpk", {"sound/kit.wav": "kit"})
    patch = 'patch { include "materials/stock.vmt" insert { $basetexture moss } } // 苔藓'
    write(game.root / "mine/materials/mossy.vmt", patch.encode("gbk"))
    write(game.folder / "custom/a/materials/moss.vtf", "")
    write(game.folder / "custom/skin/sound/s.wav", "a player's replacement")
    write(game.folder / "low_violence/sound/lv.wav", "")
    write(game.root / "mine/scripts/vscripts/tag.nut", "")
    add_entity(host, "info_target", a="mossy", b="kit.wav", c="s.wav", d="lv.wav", vscripts="tag")
    done = game.compile(host)
    wanted = ["materials/moss.vtf", "materials/mossy.vmt", "scripts/vscripts/tag.nut"]
    assert (done.notes, done.packed) == ([], [*wanted, "sound/kit.wav"])
    assert read_pack(done.bsp)["sound/kit.wav"] == b"kit"


@pytest.mark.parametrize(
    ("text", "warning"),
    [('Water { $normalmap "gone" }', "needs materials/gone.vtf"), ('"a" { "', "could not be read")],
)
def test_a_material_that_cannot_be_followed_is_named(game, host, text, warning):
    path = write(game.folder / "materials/pond.vmt", text)
    add_entity(host, "info_overlay", material="pond")
    (note,) = game.compile(host).notes
    assert note.startswith(f"{path} {warning}")


def test_the_maps_particles_are_packed_with_their_materials(game, host):
    spark, pcf = (
        Particle("spark", {"material": Attribute.string("material", "spark.vmt")}),
        io.BytesIO(),
    )
    Particle.export([spark]).export_binary(pcf, version=2, fmt_name="pcf", fmt_ver=1)
    path = write(game.folder / "particles/mine.pcf", pcf.getvalue())
    write(game.maps / "host_particles.txt", 'particles_manifest { file "!particles/mine.pcf" }')
    wanted = {"maps/host_particles.txt", "particles/mine.pcf", *material(game.folder, "spark")}
    assert set(game.compile(host).packed) == wanted
    write(path, pcf.getvalue()[:-9])
    assert game.compile(host).notes[0].startswith(f"{path} could not be read")


def test_a_name_cannot_reach_outside_the_content_folders(game, host):
    write("secret.wav", "")
    write("sound/a.wav", "")
    write("materials/a.vmt", 'Water { $normalmap "../secret" }')
    write("secret.vtf", "")
    add_entity(host, "info_target", a="../secret.wav", b="sound/../host.vmf", c="host.vmf", d="a")
    assert game.compile(host).packed == ["materials/a.vmt"]


def test_each_folder_is_listed_once_however_many_files_it_has(game, host, monkeypatch):
    for number in range(50):
        material(game.folder, f"Many/M{number}")
        add_entity(host, "info_overlay", material=f"many/m{number}")
    listed, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path) or listdir(path))
    assert len(game.compile(host).packed) == 100
    assert listed.count(game.folder / "materials" / "Many") == 1


@pytest.mark.parametrize("name", ["my/wal", "my/wall", "stock"])
def test_a_settings_material_that_is_nowhere_is_named(game, build, name):
    archive(game.folder / "pak01_dir.vpk", {"materials/stock.vmt": ""})
    material(game.folder, "my/wall")
    build(size=5, wall_material=name)
    notes = [note.partition(",")[0] for note in game.compile().notes]
    assert notes == (["wall_material is my/wal"] if name == "my/wal" else [])


def test_files_beside_the_config_are_packed(game):
    wanted = material(Path("src"), "my/wall")
    build_maze(write("src/maze.toml", 'size = 5\nwall_material = "my/wall"'))
    assert wanted <= set(game.compile("build").packed)


@pytest.fixture
def furnished(game, host):
    material(game.folder, "models/crate/wood")
    write(game.folder / "models/crate.mdl", model("models/crate/", "wood"))
    write(game.folder / "models/crate.phy", struct.pack("<4i", 16, 0, 0, 0) + b"\0")  # no solids
    for name in ("models/crate.vvd", "models/crate.dx90.vtx", "sound/a.wav"):
        write(game.folder / name, "")
    write("scripts/vscripts/a.nut", "")
    add_entity(host, "prop_static", model="models/crate.mdl")
    add_entity(host, "ambient_generic", "s", message="a.wav", vscripts="a")
    assert game.compile(host).notes == []
    return host


def test_a_changed_material_or_model_is_compiled_in(game, furnished):
    names = [name for name in game.compile(furnished).packed if name.startswith("m")]
    assert len(names) == 6
    for name in names:
        append(game.folder / name, "\n")
        assert (name, game.compile(furnished).action) == (name, "compiled")
    assert game.compile(furnished).action == "unchanged"


def test_a_changed_script_or_sound_is_only_repacked(game, furnished):
    for path in (Path("scripts/vscripts/a.nut"), game.folder / "sound/a.wav"):
        append(path, "\n")
        assert game.compile(furnished).action == "repacked"


def test_the_copy_that_the_compilers_see_is_the_one_that_counts(game, furnished):
    write("models/crate.vvd", "new")
    assert game.compile(furnished).action == "repacked"
    write(game.folder / "models/crate.vvd", "new")
    assert game.compile(furnished).action == "compiled"


def test_a_packed_material_that_differs_from_the_compilers_copy_is_named(game, host):
    add_entity(host, "info_overlay", material="sign")
    for folder in (Path(), game.folder):
        material(folder, "sign")
    assert game.compile(host).notes == []
    append(game.folder / "materials/sign.vmt", "// edited")
    (note,) = game.compile(host).notes
    assert "is packed, but the compilers read" in note
