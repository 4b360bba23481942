"""Put each case to a port, and judge its replies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reference.conformance.cases import Case
from reference.conformance.comparison import Difference, differences
from reference.conformance.process import Port
from reference.conformance.protocol import PortError, reply, request

TIMEOUT = 20.0  # seconds for each reply; the first includes starting up
STATUSES = "passed", "failed", "unsupported", "not run"


@dataclass(frozen=True)
class Outcome:
    """What became of a case: one of the `STATUSES`, and why."""

    case: Case
    status: str
    problem: str = ""
    differences: tuple[Difference, ...] = ()


@dataclass(frozen=True)
class Report:
    """The outcomes, any breach of the protocol, and the port's last words."""

    outcomes: tuple[Outcome, ...]
    breach: str | None = None
    log: str = ""

    @property
    def ok(self) -> bool:
        """Whether every case passed, and the port kept to the protocol."""
        passed = all(outcome.status == "passed" for outcome in self.outcomes)
        return passed and self.breach is None


def conform(
    command: Sequence[str],
    cases: Sequence[Case],
    *,
    timeout: float = TIMEOUT,
    show_log: bool = False,
) -> Report:
    """Start the command once, without a shell, and ask for every case.

    A breach of the protocol fails the case in hand and ends the run.
    """
    outcomes: list[Outcome] = []
    breach = None
    with Port(command, timeout, show_log) as port:
        try:
            for case in cases:
                line = port.ask(request(case))
                outcomes.append(judge(case, *reply(line, case.id)))
            port.finish()
        except PortError as error:
            breach = str(error)
    if left := cases[len(outcomes) :]:
        outcomes.append(Outcome(left[0], "failed", breach or ""))
        outcomes += [Outcome(case, "not run") for case in left[1:]]
    return Report(tuple(outcomes), breach, port.log)


def judge(case: Case, answer: str, value: Any, message: str = "") -> Outcome:
    """Compare one of the protocol's four answers with the right one."""
    if answer == "unsupported":
        return Outcome(case, "unsupported")
    if answer == "fault":
        return Outcome(case, "failed", f"the port reports a fault: {value}")
    if answer == "result" and case.error is None:
        found = tuple(differences(case.expected, value, case.tolerance))
        if not found:
            return Outcome(case, "passed")
        return Outcome(case, "failed", found[0].problem, found)
    if answer == "error" and value == case.error:
        return Outcome(case, "passed")
    if case.error is None:
        expected, problem = {"result": case.expected}, "it must not be refused"
    else:
        expected = {"error": case.error}
        problem = f"it must be refused with the code {case.error}"
    problem += f" (the port says: {message})" if message else ""
    wrong = Difference("reply", expected, {answer: value}, problem)
    return Outcome(case, "failed", problem, (wrong,))
