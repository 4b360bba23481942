"""Time the package beside its rivals and its release, and print Markdown."""

import argparse
import io
import math
import multiprocessing
import platform
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import clock
from tests.benchmarks.markdown import show
from tests.benchmarks.tasks import RELEASED, SLOWER, TASKS, Task

ROOT = Path(__file__).parents[2]
ROUNDS = 9
PATIENCE = 0.4  # seconds; a call that has had this long gets no more rounds
LIMIT = 20  # seconds, after which a call of ours is given up
WORST = 15


class Result:
    """The best time of each side of a task at one size, or why it has none."""

    def __init__(self, task, shape, m, today, released):
        self.task, self.size = task, shape.format(f"{m:,}", m)
        self.name, self.times, self.peaks = f"`{task.call}`", {}, {}
        sides = {
            "ours": (today, task.call),
            "release": (released, task.call),
            "rival": (today, task.rival and task.rival[1]),
            "NumPy": (today, task.numpy),
        }
        for done in range(ROUNDS):  # the sides take turns, to share the noise
            for side, (process, call) in sides.items():
                if call and (not done or done * self[side] < PATIENCE):
                    self.take(side, process, call, m)
        print(
            self.name,
            self.size,
            *map(self.cost, self.times),
            sep="; ",
            file=sys.stderr,
        )

    def __getitem__(self, side):
        taken = self.times.get(side)
        return taken if isinstance(taken, float) else math.nan

    def take(self, side, process, call, m):
        # Once the release is slower than we are, little is learnt by waiting.
        limit = max(2, 1.5 * self["ours"]) if side == "release" else LIMIT
        found = process.submit(clock.measure, call, m, limit).result()
        if isinstance(found, str):
            self.times[side] = found
        else:
            self.times[side] = min(found[0], self.times.get(side, math.inf))
            self.peaks[side] = found[1]

    def cost(self, side="ours"):
        if math.isnan(taken := self[side]):
            return self.times[side]
        text = f"{taken:.3g} s" if taken > 0.999 else f"{1000 * taken:.3g} ms"
        return text + f", {self.peaks[side]:.0f} MB" * (self.peaks[side] > 0)

    def beside(self, side):
        if math.isnan(ratio := self["ours"] / self[side]):
            return f"({self.cost(side)})" if side in self.times else ""
        return pace(ratio)

    def gaps(self, largest):
        """Yield, for each goal, the factor by which it is missed."""
        task, ours = self.task, self["ours"]
        if math.isnan(ours):
            yield math.inf, "an answer", "none"
        yield (
            ours / self["release"] / SLOWER,
            f"{pace(SLOWER)} than the release",
            self.beside("release"),
        )
        if largest and task.rival:
            name, _, most = task.rival
            factor = ours / self["rival"] / most
            yield factor, f"{pace(most)} than {name}", self.beside("rival")
        if largest and task.aim:
            yield ours / task.aim, f"{task.aim} s", ""
        if largest and task.megabytes:
            factor = self.peaks.get("ours", 0) / task.megabytes
            yield factor, f"{task.megabytes} MB", ""


def pace(ratio):
    factor = float(f"{max(ratio, 1 / ratio):.2g}")
    word = "slower" if ratio > 1 else "faster"
    return "level" if factor == 1 else f"{factor:,g}× {word}"


def judged(text, met):
    return text if met else f"**{text}: missed**"


def worst_gaps(results):
    gaps = [
        (factor, r.name, r.size, r.cost(), goal, found)
        for sizes in results
        for r in sizes
        for factor, goal, found in r.gaps(largest=r is sizes[-1])
        if factor > 0
    ]
    missed = sorted((gap for gap in gaps if gap[0] > 1), reverse=True)
    print(f"Of {len(gaps)} comparisons with a goal, {len(missed)} miss it.\n")
    header = "Missed, worst first", "Size", "Ours", "Goal", "Found"
    show(header, (gap[1:] for gap in missed[:WORST]))


def with_rival(small, large):
    name, _, most = large.task.rival
    met = large["ours"] <= most * large["rival"]
    return (
        f"{large.name}, {name}",
        large.size,
        large.cost(),
        pace(most),
        judged(large.beside("rival"), met),
        f"{small.beside('rival')} at {small.size}" * (small is not large),
        large.beside("NumPy"),
    )


def with_aim(r):
    aim, megabytes = r.task.aim, r.task.megabytes
    met = r["ours"] <= aim and r.peaks["ours"] <= (megabytes or math.inf)
    goal = f"{aim} s" + f", {megabytes} MB" * bool(megabytes)
    return r.name, r.size, goal, judged(r.cost(), met), r.cost("release")


def report(results):
    print(f"### Python {platform.python_version()}\n")
    worst_gaps(results)
    show(
        ("Call, rival", "Size", "Ours", "Goal", "Found", "Small", "NumPy"),
        (with_rival(r[0], r[-1]) for r in results if r[0].task.rival),
    )
    show(
        ("Call", "Size", "Aim", "Ours", "The release"),
        (with_aim(r[-1]) for r in results if r[0].task.aim),
    )
    show(
        ("Every call", "Size", "Ours", "Beside the release", "Beside NumPy"),
        (
            (r.name, r.size, r.cost(), r.beside("release"), r.beside("NumPy"))
            for sizes in results
            for r in sizes
        ),
    )


def process_in(folder):
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, spawn, clock.enter, (folder,))


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks", description=__doc__
    )
    parser.add_argument(
        "words", nargs="*", help="time the calls that hold one"
    )
    words = parser.parse_args().words or [""]
    chosen = [
        (task, shape, sizes)
        for (shape, *sizes), tasks in TASKS.items()
        for task in (Task(t) if isinstance(t, str) else t for t in tasks)
        if any(word in task.call for word in words)
    ]
    if not chosen:
        parser.error("no call in tests/benchmarks/tasks.py holds such a word")
    git = ["git", "-C", ROOT, "archive", RELEASED, "reference"]
    archive = io.BytesIO(subprocess.check_output(git))
    with TemporaryDirectory() as new, TemporaryDirectory() as old:
        shutil.copytree(ROOT / "reference", Path(new, "reference"))
        with tarfile.open(fileobj=archive) as files:
            files.extractall(old, filter="data")
        with process_in(new) as today, process_in(old) as released:
            results = [
                [Result(task, shape, m, today, released) for m in sizes]
                for task, shape, sizes in chosen
            ]
    report(results)


if __name__ == "__main__":
    main()
