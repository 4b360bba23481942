"""The runner, beside a bare loop over the same pipes."""

import subprocess
import sys

from reference.conformance.cases import load
from reference.conformance.protocol import request
from reference.conformance.runner import conform
from tests.benchmarks.harness import benchmark

ADAPTER = [sys.executable, "-m", "reference", "adapter"]


@benchmark("conformance run, m cases", sizes=(10, 1000), time=1)
def conformance_run(m):
    cases = load()[:1] * m

    def bare():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(ADAPTER, **pipes) as port:
            for case in cases:
                port.stdin.write(request(case))
                port.stdin.flush()
                port.stdout.readline()

    return {"ours": lambda: conform(ADAPTER, cases), "bare loop": bare}
