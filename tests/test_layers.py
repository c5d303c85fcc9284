"""Imports run one way, and no package reaches into a sibling's inner modules."""

import ast

import pytest

from support import ROOT

SOURCE = ROOT / "tools" / "nutmaze"
# Each may import only those on later lines.
LAYERS = """
    __main__
    cli
    __init__
    viewer
    ship
    check
    project
    inject
    preview
    emit sim bsp
    maze
    config dialect
    mirror vmf
    games
    engine resources
    files literals geometry findings
    errors
""".strip().splitlines()
DEPTH = {name: depth for depth, line in enumerate(LAYERS) for name in line.split()}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                files = SOURCE.parent.joinpath(*node.module.split(".")).glob("*.py")
                is_module = alias.name in (file.stem for file in files)
                yield f"{node.module}.{alias.name}" if is_module else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("package", DEPTH)
def test_a_package_imports_only_the_public_names_of_lower_ones(package):
    paths = [*SOURCE.glob(f"{package}.py"), *SOURCE.glob(f"{package}/**/*.py")]
    assert paths
    for path in paths:
        for module in imports_of(path):
            top, other, *inner = [*module.split("."), "__init__"]
            if top == "nutmaze" and other != package:
                assert (DEPTH[other] > DEPTH[package], inner[1:]) == (True, []), (path, module)


def test_every_package_has_a_layer():
    assert {path.stem for path in SOURCE.iterdir()} - {"py", "__pycache__"} == set(DEPTH)


def test_only_the_table_of_algorithms_names_one_to_tell_them_apart():
    comparing = [
        path.name
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Compare) and "'scatter'" in ast.unparse(node)
    ]
    assert comparing == []
