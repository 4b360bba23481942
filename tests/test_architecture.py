"""The package is layered, needs nothing installed, and computes quietly."""

import ast
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

import pytest

from tests.equations import PARTS

ROOT = Path(__file__).parents[1]
MATHEMATICS = ["errors", "text", *PARTS]
TOOLS = ["data", "plot", "examples", "conformance", "cli"]
LAYERS = ["__init__", *MATHEMATICS, *TOOLS, "__main__"]
IO_BUILTINS = {"print", "open", "input", "breakpoint"}
IO_MODULES = {"io", "os", "pathlib", "logging", "socket", "subprocess"}
IO_STREAMS = {"sys.stdin", "sys.stdout", "sys.stderr"}


def layer(file: Path) -> str:
    return file.relative_to(ROOT).parts[1].removesuffix(".py")


def nodes(*layers: str) -> Iterator[tuple[Path, ast.AST]]:
    """Yield every node of the source of these layers, with its file."""
    for file in sorted(ROOT.glob("reference/**/*.py")):
        if layer(file) in layers:
            tree = ast.parse(file.read_text(encoding="utf-8"))
            yield from ((file, node) for node in ast.walk(tree))


def imports(*layers: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the place and the parts of each name that these layers import."""
    for file, node in nodes(*layers):
        if isinstance(node, ast.Import | ast.ImportFrom):
            path = file.relative_to(ROOT)
            prefix = []
            if isinstance(node, ast.ImportFrom):
                module = "." * node.level + (node.module or "")
                package = ".".join(path.parent.parts)
                prefix = resolve_name(module, package).split(".")
            for alias in node.names:
                yield f"{path}:{node.lineno}", prefix + alias.name.split(".")


def test_every_module_belongs_to_a_layer():
    assert set(map(layer, ROOT.glob("reference/**/*.py"))) <= set(LAYERS)


@pytest.mark.parametrize("name", LAYERS)
def test_a_package_imports_only_from_those_above_it(name):
    below = LAYERS[LAYERS.index(name) + 1 :]
    forbidden = [["reference", package] for package in below]
    assert [at for at, parts in imports(name) if parts[:2] in forbidden] == []


def test_nothing_is_imported_from_outside_the_standard_library():
    allowed = {"reference", *sys.stdlib_module_names}
    outside = [at for at, parts in imports(*LAYERS) if parts[0] not in allowed]
    assert outside == []


def test_importing_the_mathematics_loads_no_tools():
    present = set(map(layer, ROOT.glob("reference/**/*.py")))
    wanted = {f"reference.{name}" for name in MATHEMATICS if name in present}
    program = f"import sys, {', '.join(wanted)}; print(*sys.modules)"
    # -S leaves out site-packages, as on a machine with nothing installed.
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", program], cwd=ROOT, text=True
    )
    loaded = set(output.split())
    assert wanted <= loaded
    assert loaded.isdisjoint(f"reference.{name}" for name in TOOLS)


def test_the_mathematics_neither_prints_nor_opens_files():
    uses = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file, node in nodes(*MATHEMATICS)
        if isinstance(node, ast.Name | ast.Attribute)
        and ast.unparse(node) in IO_BUILTINS | IO_STREAMS
    ]
    uses += [at for at, name in imports(*MATHEMATICS) if name[0] in IO_MODULES]
    assert uses == []


@pytest.mark.parametrize("name", [*MATHEMATICS[2:], "plot"])
def test_the_map_of_a_package_lists_just_its_files(name):
    package = ROOT / "reference" / name
    source = (package / "__init__.py").read_text(encoding="utf-8")
    text = ast.get_docstring(ast.parse(source))
    rows = re.findall(r"^    (\w+(?:, \w+)*)  ", text, re.MULTILINE)
    files = {file.stem for file in package.glob("*.py")} - {"__init__"}
    assert set(", ".join(rows).split(", ")) == files
