"""The HTML of a live figure and of the playground.

Both are whole without a script. docs/assets/live/ brings them to life.
"""

import ast
import inspect
import json
import re
from collections.abc import Callable
from html import escape
from typing import Any

from docs.tools import bridge
from docs.tools.book import Page, PageError
from docs.tools.controls import Control, Slider, Switch, ladder, literal
from docs.tools.execution import blaming
from docs.tools.notebook import display

WORDS = {"Slider": Slider, "Switch": Switch, "ladder": ladder}
STARTER = re.compile(r"^# %% (.+)\n", re.MULTILINE)
COST = "Loads Python into your browser, up to 14 MB."


def figure(page: Page, code: str) -> str:
    """Return the controls of a call, over its figure at their start."""
    with blaming(page):
        function, arguments = _read_call(code, page.namespace | WORDS)
        inputs, fixed = [], []
        for name, given in arguments.items():
            if isinstance(given, Control):
                arguments[name] = _start(function, name, given)
                inputs.append(given.html(name, arguments[name]))
            else:
                fixed.append(f"{name}={literal(given)}")
        if not inputs:
            raise ValueError("a live figure needs a Slider or a Switch")
        picture = display(function(**arguments))
    return (
        f'<div class="live" data-function="{function.__module__}.'
        f'{function.__name__}" data-fixed="{escape(json.dumps(fixed))}">'
        '<div class="panel" role="group" aria-label="Controls of the figure" '
        f'data-search-exclude=""><div class="controls">{"".join(inputs)}</div>'
        + _bar('<button type="button">Try it</button>')
        + f'</div><div class="stage">{picture}</div>'
        '<div class="spoken" aria-live="polite"></div></div>'
    )


def playground(code: str) -> str:
    """Return an editor, whose starters each follow a line `# %% Title`."""
    before, *pieces = STARTER.split(code)
    if before.strip() or not pieces:
        raise PageError("each starter must follow a line '# %% Title'")
    titles, starters = pieces[::2], [s.strip() + "\n" for s in pieces[1::2]]
    outputs = list(map(_output, titles, starters))
    options = "".join(
        f'<option data-code="{escape(starter)}">{escape(title)}</option>'
        for title, starter in zip(titles, starters)
    )
    rows = max(starter.count("\n") for starter in starters) + 1
    return (
        '<div class="playground" data-search-exclude=""><div class="panel">'
        '<div class="starters"><label for="starter">Start from</label>'
        f'<select id="starter" autocomplete="off">{options}</select></div>'
        f'<textarea aria-label="Python code" rows="{rows}" wrap="off" '
        'spellcheck="false" autocapitalize="off" autocomplete="off" '
        f'autocorrect="off">{escape(starters[0])}</textarea>'
        + _bar(
            '<button type="button" name="run">Run</button>'
            '<button type="button" name="stop" aria-disabled="true">Stop'
            "</button>"
        )
        + '</div><div class="outputs" role="region" aria-label="Output">'
        f"{outputs[0]}</div></div>"
    )


def _bar(buttons: str) -> str:
    return (
        f'<div class="bar">{buttons}<span role="status">{COST}</span>'
        "<noscript>This needs JavaScript.</noscript></div>"
    )


def _read_call(
    code: str, namespace: dict[str, Any]
) -> tuple[Callable[..., object], dict[str, Any]]:
    """Return the function and the arguments of a call, without making it."""
    call = ast.parse(code, mode="eval").body
    if not isinstance(call, ast.Call) or call.args:
        raise ValueError("a live figure is one call, with named arguments")
    function = eval(ast.unparse(call.func), namespace)
    module = inspect.getmodule(function)
    if (
        not function.__module__.startswith("reference.")
        or getattr(module, function.__name__, None) is not function
    ):
        raise ValueError("a live figure must call a function of the package")
    call.func = ast.Name("dict")
    return function, eval(ast.unparse(call), namespace)


def _start(
    function: Callable[..., object], name: str, control: Control
) -> Any:
    """Return the control's own value that equals its start."""
    start = control.start
    if start is None:
        start = inspect.signature(function).parameters[name].default
    if start not in control.values:
        raise ValueError(f"{name} starts at {start}, not one of its values")
    return control.values[control.values.index(start)]


def _output(title: str, code: str) -> str:
    """Run a starter as the browser will, and return what it shows."""
    sent: list[list[str]] = []

    def send(kind: str, content: str) -> None:
        if sent and sent[-1][0] == kind == "text":
            sent[-1][1] += content
        else:
            sent.append([kind, content])

    bridge.run(code, send)
    if sent and sent[-1][0] == "error":
        raise PageError(f"the starter '{title}' fails:\n{sent[-1][1]}")
    return "".join(
        content if kind == "html" else display(content)
        for kind, content in sent
    )
