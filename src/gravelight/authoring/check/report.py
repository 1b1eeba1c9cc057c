"""What a check found, as data. `check --json` prints this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gravelight.authoring.check.hints import Severity, hint_for, severity_of
from gravelight.authoring.check.saves import SaveResult
from gravelight.core.errors import Fault
from gravelight.core.safe_text import printable


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    source: str  # the line itself
    hint: str  # empty if the message has its own remedy
    route: Sequence[str] | None  # from the start, for what the deep search finds
    end_line: int
    end_column: int


@dataclass(frozen=True)
class DeepResult:
    proved: bool
    states: int
    out_of_budget: bool
    tracking: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    faults: Sequence[Finding]
    deep: DeepResult | None = None
    saves: Sequence[SaveResult] | None = None
    skipped: Sequence[str] = ()  # options that need an adventure which loads

    def count(self, severity: Severity) -> int:
        return sum(each.severity == severity for each in self.faults)

    def passes(self, *, strict: bool) -> bool:
        return not (self.faults if strict else self.count("error"))


def findings(faults: Iterable[Fault], routes: Mapping[Fault, Sequence[str]] = {}) -> list[Finding]:
    return [
        Finding(
            fault.file,
            fault.line,
            fault.column,
            severity_of(fault.code),
            fault.code,
            printable(fault.message),
            "" if fault.code.startswith("save-") else printable(fault.excerpt),
            hint_for(fault.code, fault.message),
            routes.get(fault),
            fault.end_line,
            fault.end_column,
        )
        for fault in sorted(set(faults))
    ]
