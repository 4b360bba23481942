"""Ask mutmut for the mutants of each function, and put one in place."""

import ast
import gc
import hashlib
import textwrap
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType

import libcst
from mutmut.mutation.file_mutation import create_mutations

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Mutant:
    """One change to one function. `source` is the whole changed function."""

    path: str
    function: str
    starts: int  # the function's first line, counting its decorators
    line: int
    statement: range  # only a check that runs these lines can notice it
    before: str
    after: str
    source: str

    @property
    def name(self):
        """A description that outlasts edits elsewhere in the file."""
        return f"{self.path} {self.function}: {self.before} → {self.after}"

    @property
    def key(self):
        return hashlib.sha256((self.name + self.source).encode()).hexdigest()

    def install(self, original):
        """Swap the function's code, so that every importer gets the change."""
        owner, _, name = self.function.rpartition(".")
        # Inside a class, `super()` compiles as it did in the original.
        text = f"class {owner or '_'}:\n{textwrap.indent(self.source, ' ')}"
        future = "from __future__ import annotations\n"
        found = dict(original.__globals__)
        exec(future + text, found)
        changed = vars(found[owner or "_"])[name]
        original.__code__ = changed.__code__
        original.__defaults__ = changed.__defaults__
        original.__kwdefaults__ = changed.__kwdefaults__


def live_functions():
    """Index every imported function by its file and first line."""
    return {
        (f.__code__.co_filename, f.__code__.co_firstlineno): f
        for f in gc.get_objects()
        if type(f) is FunctionType and f.__code__.co_name[0] != "<"
    }


def mutants_of(path):
    """Yield the mutants of a file, but for those that only reword a text."""
    lines = (ROOT / path).read_text(encoding="utf-8").split("\n")
    for name, node in _functions(ast.parse("\n".join(lines))):
        # Without its decorators, as mutmut passes over a property.
        text = "\n".join(lines[node.lineno - 1 : node.end_lineno]) + "\n"
        text = textwrap.dedent(text)
        module, mutations, *_ = create_mutations(path, text)
        starts = min(n.lineno for n in [node, *node.decorator_list])
        for m in mutations:
            if isinstance(m.original_node, libcst.BaseString):
                continue
            source = module.deep_replace(m.original_node, m.mutated_node).code
            if source != text:
                k, before, after = _difference(text, source)
                line = node.lineno + k
                reach = _statement_at(node, line)
                yield Mutant(
                    path, name, starts, line, reach, before, after, source
                )


def _functions(tree):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            if "overload" not in map(ast.unparse, node.decorator_list):
                yield node.name, node
        elif isinstance(node, ast.ClassDef):
            for name, method in _functions(node):
                yield f"{node.name}.{name}", method


def _difference(old, new):
    """Return the first line that differs, and the changed lines of each."""
    old, new = old.split("\n"), new.split("\n")
    k = next(k for k, (a, b) in enumerate(zip(old, new)) if a != b)
    while min(len(old), len(new)) > k + 1 and old[-1] == new[-1]:
        del old[-1], new[-1]
    return k, *(" ".join(map(str.strip, s[k:])) for s in (old, new))


def _statement_at(function, line):
    spans = [
        range(node.lineno, node.end_lineno + 1)
        for node in ast.walk(function)
        if isinstance(node, ast.stmt)
    ]
    return min((span for span in spans if line in span), key=len)
