"""Choose tests by chapter or equation, and set how hard Hypothesis tries."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.equations import find_equations, find_marks

EXAMPLES = 25
CHOSEN = pytest.StashKey[set[str]]()

settings.register_profile(
    "repeatable",
    max_examples=EXAMPLES,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough",
    settings.get_profile("repeatable"),
    max_examples=50 * EXAMPLES,
    derandomize=False,
    print_blob=True,
)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("book", "the book's specification")
    group.addoption(
        "--equation",
        action="append",
        default=[],
        metavar="ID",
        help="run the tests that hold this equation (may be repeated)",
    )
    group.addoption(
        "--chapter",
        action="append",
        default=[],
        metavar="NAME",
        help="run the tests of the page NAME.md (may be repeated)",
    )
    group.addoption(
        "--thorough",
        action="store_true",
        help="try 50 times the examples, with fresh seeds",
    )


def pytest_configure(config: pytest.Config) -> None:
    thorough = config.getoption("thorough")
    settings.load_profile("thorough" if thorough else "repeatable")
    ids, chapters = config.getoption("equation"), config.getoption("chapter")
    if ids or chapters:
        config.stash[CHOSEN] = chosen_ids(config.rootpath, ids, chapters)


def pytest_collection_modifyitems(
    config: pytest.Config, items: list[pytest.Item]
) -> None:
    if CHOSEN not in config.stash:
        return
    kept, dropped = [], []
    for item in items:
        held = {id for m in item.iter_markers("equation") for id in m.args}
        (kept if held & config.stash[CHOSEN] else dropped).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def chosen_ids(root: Path, ids: list[str], chapters: list[str]) -> set[str]:
    """Return the ids given, and those of the equations in the chapters."""
    equations = list(find_equations(root))
    known = {place.id for place in [*equations, *find_marks(root)]}
    for id in ids:
        require_known("equation", id, known)
    pages = {page.stem for page in root.glob("docs/*/*.md")}
    for chapter in chapters:
        require_known("chapter", chapter, pages)
    return {*ids, *(e.id for e in equations if Path(e.path).stem in chapters)}


def require_known(kind: str, name: str, known: Collection[str]) -> None:
    """Stop at an unknown name, and list those that are near it."""
    if name not in known:
        near = get_close_matches(name, known, n=5, cutoff=0.5)
        hint = "Did you mean" if near else "Choose from"
        names = ", ".join(near or sorted(known))
        raise pytest.UsageError(f"No {kind} is named {name}. {hint}: {names}")
