"""What a check found, as data. `check --json` prints this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gravelight.authoring.check.hints import Severity, hint_for, severity_of
from gravelight.authoring.explore.results import Verdict
from gravelight.core.errors import Fault
from gravelight.core.safe_text import printable

if TYPE_CHECKING:
    from gravelight.authoring.check.saves import SaveResult


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    column: int
    severity: Severity | Literal["note"]
    code: str
    message: str
    source: str  # the line itself
    hint: str  # empty if the message has its own remedy
    route: Sequence[str] | None  # from the start, for what the deep search finds
    end_line: int
    end_column: int


@dataclass(frozen=True)
class DeepResult:
    proved: bool  # there is nothing to find but what is listed
    states: int
    out_of_budget: bool
    tracking: Sequence[str]
    verdict: Verdict
    assumptions: Sequence[str]
    notes: Sequence[Finding]
    doubts: Sequence[Finding]


@dataclass(frozen=True)
class Report:
    faults: Sequence[Finding]
    deep: DeepResult | None = None
    saves: "Sequence[SaveResult] | None" = None
    skipped: Sequence[str] = ()  # options that need an adventure which loads

    def count(self, severity: Severity) -> int:
        return sum(each.severity == severity for each in self.faults)

    def passes(self, *, strict: bool, require_proof: bool = False) -> bool:
        if require_proof and not (self.deep and self.deep.verdict == "proved"):
            return False
        return not (self.faults if strict else self.count("error"))


def findings(faults: Iterable[Fault], routes: Mapping[Fault, Sequence[str]] = {}) -> list[Finding]:
    return [
        located(each, severity_of(each.code), hint_for(each.code, each.message), routes.get(each))
        for each in sorted(set(faults))
    ]


def located(
    fault: Fault, severity: Severity | Literal["note"], hint: str, route: Sequence[str] | None
) -> Finding:
    return Finding(
        fault.file,
        fault.line,
        fault.column,
        severity,
        fault.code,
        printable(fault.message),
        "" if fault.code.startswith("save-") else printable(fault.excerpt),
        hint,
        route,
        fault.end_line,
        fault.end_column,
    )
