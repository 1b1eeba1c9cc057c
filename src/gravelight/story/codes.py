"""The codes of the faults that stop a file from loading. Scripts rely on them: rename none."""

from typing import Literal

Code = Literal[
    "unreadable-file",
    "too-large",
    "bad-format",
    "syntax",
    "unclosed-string",
    "backslash",
    "duplicate-key",
    "duplicate-table",
    "wrong-brackets",
    "bad-include",
    "duplicate-id",
    "unknown-key",
    "misplaced-key",
    "missing-key",
    "conflicting-keys",
    "unknown-step",
    "two-steps",
    "broken-link",
    "unknown-name",
    "unknown-variable",
    "unknown-outcome",
    "bad-variable",
    "bad-expression",
    "type-mismatch",
    "wrong-type",
    "bad-value",
    "no-way-out",
]


class Invalid(ValueError):
    """Raised by whatever reads a value, to refuse it. The loader adds the file and the span."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


def code_of(error: ValueError) -> Code:
    """Return the error's code. A plain ValueError, as the rules raise, is a bad value."""
    return error.code if isinstance(error, Invalid) else "bad-value"
