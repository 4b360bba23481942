"""Try mutants against checks, each in a forked copy of this process.

`mutmut run` starts pytest anew for every mutant. Collecting once, and running
only the checks that reach the changed line, is many times quicker.
"""

import gc
import multiprocessing
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from multiprocessing.connection import wait

from tests.mutation.mutants import ROOT, live_functions

FORK = multiprocessing.get_context("fork")
FAILED = 2  # the exit status of a trial; 1 is a fault of our own
MEMORY = 4 * 2**30


def killed(mutants, checks):
    """Yield each mutant, and whether a check failed, crashed or hung on it.

    A check is a function that returns whether it passed.
    """
    seconds, reached_by = _in_a_fork(_survey, checks)
    breadth = Counter(k for ks in reached_by.values() for k in ks)
    functions, running = live_functions(), {}
    gc.freeze()  # or each fork would copy all memory to collect garbage
    for mutant in mutants:
        file = str(ROOT / mutant.path)
        reach = set().union(*(reached_by[file, n] for n in mutant.statement))
        # A quick check that runs little else is the likeliest to fail.
        order = sorted(reach, key=lambda k: seconds[k] * breadth[k])
        plan = [(checks[k], seconds[k]) for k in order]
        trial = FORK.Process(
            target=_try, args=(mutant, functions[file, mutant.starts], plan)
        )
        trial.start()
        running[trial.sentinel] = mutant, trial
        if len(running) >= os.cpu_count():
            yield from _finished(running)
    while running:
        yield from _finished(running)


def _finished(running):
    for sentinel in wait(list(running)):
        mutant, trial = running.pop(sentinel)
        trial.join()
        if trial.exitcode == 1:
            sys.exit(f"Could not try {mutant.name}")
        yield mutant, trial.exitcode != 0


def _try(mutant, original, plan):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        mutant.install(original)
    except SyntaxError:
        os._exit(FAILED)
    for check, seconds in plan:
        signal.setitimer(signal.ITIMER_VIRTUAL, 2 + 10 * seconds)
        if not check():
            os._exit(FAILED)
    os._exit(0)


def _survey(checks):
    """Time each check on the true code, and note the lines that it runs."""
    monitor, seconds, reached_by = sys.monitoring, {}, defaultdict(set)

    def note(code, line):
        reached_by[code.co_filename, line].add(len(seconds))
        return monitor.DISABLE

    caches = [
        f
        for f in gc.get_objects()
        if type(f) is type(cache(id)) and f.__module__.startswith("reference")
    ]
    monitor.use_tool_id(monitor.COVERAGE_ID, "mutation")
    monitor.register_callback(monitor.COVERAGE_ID, monitor.events.LINE, note)
    monitor.set_events(monitor.COVERAGE_ID, monitor.events.LINE)
    for k, check in enumerate(checks):
        for cached in caches:  # or only its first caller would reach it
            cached.cache_clear()
        monitor.restart_events()
        start = time.process_time()
        if not check():
            sys.exit(f"This fails before any mutation: {check}")
        seconds[k] = time.process_time() - start
    monitor.set_events(monitor.COVERAGE_ID, 0)
    return seconds, reached_by


def _in_a_fork(function, argument):
    """Call the function elsewhere, to leave this process's caches empty."""
    ours, theirs = FORK.Pipe()
    FORK.Process(target=lambda: theirs.send(function(argument))).start()
    theirs.close()
    return ours.recv()
