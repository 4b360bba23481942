"""Time the live figures of a built book, at every stop of every slider."""

import argparse
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator

from docs.tools.browser import Reader, chromium, serve

# Milliseconds from each move of a slider until its figure is in the page.
SWEEP = """async (slider) => {
    const stage = slider.closest(".live").querySelector(".stage");
    const times = [];
    for (let position = 0; position <= slider.max; position++) {
        const drawn = new Promise((resolve) =>
            new MutationObserver(resolve).observe(stage, {childList: true}));
        const start = performance.now();
        slider.value = position;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        await drawn;
        times.push(performance.now() - start);
    }
    slider.value = slider.defaultValue;
    return times;
}"""


def main() -> None:
    """Print the times of each figure."""
    parser = argparse.ArgumentParser(
        "python -m docs.tools.timing", description=__doc__
    )
    parser.add_argument("site", type=Path, help="built with a copy of Pyodide")
    site = parser.parse_args().site
    with serve(site) as address, chromium() as browser:
        for file in sorted(site.rglob("*.html")):
            if '<div class="live"' in file.read_text(encoding="utf-8"):
                print(page := file.relative_to(site).as_posix())
                with closing(Reader(browser, address)) as reader:
                    reader.visit(page)
                    for figure in reader.tab.locator(".live").all():
                        print(*measure(figure), sep="\n")


def measure(figure: Locator) -> Iterator[str]:
    """Yield a line for the first drawing, and one for each slider."""
    start = time.perf_counter()
    figure.get_by_role("button", name="Try it").click()
    figure.get_by_role("button", name="Reset").wait_for()
    yield f"  {'first drawing':20}{time.perf_counter() - start:.1f} s"
    for slider in figure.get_by_role("slider").all():
        times = slider.evaluate(SWEEP)
        yield (
            f"  {slider.get_attribute('aria-label'):20}"
            f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
