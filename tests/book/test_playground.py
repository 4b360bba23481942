"""The playground, on Pyodide in Chromium."""

import pytest
from playwright.sync_api import expect

from docs.tools import bridge

pytestmark = pytest.mark.usefixtures("pyodide")


@pytest.fixture
def playground(reader):
    reader.visit("playground.html")
    return reader.tab.locator(".playground")


def press(playground, name):
    playground.get_by_role("button", name=name).click()


def run(playground, code=None):
    """Run this code or the editor's, and return the status at its end."""
    if code:
        playground.get_by_label("Python code").fill(code)
    press(playground, "Run")
    playground.locator("[name=run][aria-disabled=false]").wait_for()
    return playground.get_by_role("status").inner_text()


def test_starters_run_and_text_plots_tables_and_errors_show(
    reader, playground
):
    output = playground.get_by_label("Output")
    still, tags = output.inner_text(), set()
    for k in range(playground.locator("option").count()):
        playground.get_by_label("Start from").select_option(index=k)
        assert run(playground) == "Finished."
        assert k or output.inner_text().split() == still.split()
        tags |= {t for t in ("pre", "svg", "table") if output.locator(t).all()}
    assert tags == {"pre", "svg", "table"}

    assert "error" in run(playground, "print('<b>a</b>')\nint('<i>')")
    text, error = output.locator("pre").all_inner_texts()
    assert text == "<b>a</b>\n"
    assert error.count("File") == 1
    assert "line 2, in <module>\n    int('<i>')" in error
    assert output.locator("b, i").count() == 0
    assert reader.faults == []


def test_an_endless_loop_can_be_stopped_and_code_run_again(playground):
    output = playground.get_by_label("Output")
    for body, last in ("pass", "in"), ("print(1)", "is not shown"):
        code = f"print('in')\nwhile True: {body}"
        playground.get_by_label("Python code").fill(code)
        press(playground, "Run")
        expect(output).to_contain_text(last)
        press(playground, "Stop")
        expect(playground.get_by_role("status")).to_have_text("Stopped.")
    assert len(output.locator(".text").text_content()) == bridge.MOST_TEXT
    assert run(playground, "6 * 7") == "Finished."
    assert output.inner_text().strip() == "42"


def test_the_keyboard_edits_runs_stops_a_load_and_leaves(reader, playground):
    editor, keys = playground.get_by_label("Python code"), reader.tab.keyboard
    editor.fill("")
    keys.type("if 1:\nx = 1\ny = 2")
    for k in 1, 0:
        playground.get_by_label("Start from").select_option(index=k)
    assert editor.input_value() == "if 1:\n    x = 1\n    y = 2"

    held = []
    reader.context.route("**/runtime.json", lambda route: held.append(route))
    editor.press("Control+Enter")
    expect(playground.get_by_role("status")).to_contain_text("Loading")
    for key in "Tab", "Tab", "Enter":
        keys.press(key)
    expect(playground.get_by_role("status")).to_have_text("Stopped.")
    for route in held:
        route.abort()


def test_a_failure_to_load_keeps_the_code_and_the_output(reader, playground):
    reader.context.route("**/package.zip", lambda route: route.abort())
    assert "could not load" in run(playground, "1 + 1")
    assert playground.get_by_label("Python code").input_value() == "1 + 1"
    expect(playground.locator("svg")).to_be_visible()
