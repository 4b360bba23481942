"""Each row of the syntax table in docs/contributing.md."""

import re
import textwrap
from html import unescape

import pytest

RAISE = "from reference.errors import ShapeError\nraise ShapeError('ragged')"


def fence(info, body):
    return f"```{info}\n{body}\n```\n"


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        (fence("python run", "print(1)\n6 * 7"), "print(1) 6 * 7 1 42"),
        (fence("python run", "x = 1"), "x = 1"),
        (fence("python show", "'<b>' * 2"), "<b><b>"),
        (fence("python show", "x = 2") + "<<x / 3:.3f>>", "0.667"),
        ("<<max(1,\n2)>> and <<{'a': 3}['a']>>", "2 and 3"),
        ("$x = <<1.5e-8:.1e>>$", r"x = 1.5 \times 10^{-8}"),
        ("$<<0.25:.0%>> < <<1000:,>>$", r"25\% < 1{,}000"),
        ("[](eq:square), [this](eq:square)", "(2.1), this"),
        ("`<<x>>` and ``[](eq:no)``", "<<x>> and [](eq:no)"),
        (fence("text", "<<x>>"), "<<x>>"),
        (f"````\n{fence('equation no', 'x')}````", "```equation no x ```"),
    ],
)
@pytest.mark.parametrize(
    ("opening", "closing", "indent"),
    [
        ("", "", 0),
        ("- item\n\n", "</ul>", 4),
        ('1. item\n\n    ??? example "Solution"\n\n', "</ol>", 8),
    ],
    ids=["alone", "listed", "folded"],
)
def test_syntax_works_at_any_depth(
    project, page, shown, opening, closing, indent
):
    page = opening + textwrap.indent(page, " " * indent)
    html, problems = project.render(page)
    assert problems == []
    # Without its generic option, arithmatex writes each formula twice.
    html = re.sub(r"<script.*?</script>", "", html)
    assert re.sub(r"^item (Solution )?", "", text_of(html)) == shown
    assert html.endswith(closing)


def test_a_value_with_html_is_shown_as_html(project):
    code = "class A:\n    def _repr_html_(self): return '<i>a</i>'\nA()"
    html, _ = project.render(fence("python show", code))
    assert html == '<div class="result"><i>a</i></div>'


def test_an_expected_error_is_shown(project):
    html, problems = project.render(fence("python run raises", RAISE))
    assert "ShapeError: ragged" in html
    assert problems == []


def test_a_row_shows_every_tagged_place_and_links_to_the_tests(project):
    project.write("docs/regression/squares.md", "# Empty")
    project.write("reference/more.py", "def f(x):\n  # eq: square\n  x**2")
    html, problems = project.render(fence("equation square", "a < <<1 + 1>>"))
    assert problems == []
    for shown in [
        r"\[a < 2 \](1.1)",
        "f reference/more.pyx**2",
        "square reference/regression/powers.pyreturn x * x",
        "def square(x):",
        "a square is not negative",
        "python -m pytest --equation square",
    ]:
        assert shown in text_of(html)
    assert 'href="../source/tests/test_powers.py.html#line-3"' in html


def test_the_chapter_number_is_in_the_title_but_not_its_anchor(project):
    html, _ = project.render("# Vectors")
    assert text_of(html) == "1. Vectors"
    assert 'id="vectors"' in html


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (fence("python run", "1 / 0"), "ZeroDivisionError"),
        (fence("python show", "1 +"), "SyntaxError"),
        (fence("python run", "raise SystemExit"), "SystemExit"),
        (fence("python run", RAISE), "ShapeError: ragged"),
        (fence("python run raises", "1"), "raised nothing"),
        (fence("python run raises", "int('a')"), "ValueError"),
        (fence("python rnu", "1"), "unknown fence"),
        (fence("equation", "x"), "unknown fence"),
        (fence("source", "reference.nothing"), "no source"),
        ("```python run\n1", "must open and close"),
        ("<<x>>\n" + fence("python run", "x = 1"), "NameError"),
        ("[](eq:cube)", "unknown equation 'cube'"),
    ],
)
def test_a_fault_is_reported_with_its_page_and_line(project, page, message):
    _, [problem] = project.render(f"# Title\n\n{page}")
    assert problem.startswith("docs/linalg/new.md:3: ")
    assert message in problem
