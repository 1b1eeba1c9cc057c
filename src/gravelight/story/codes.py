"""The codes of the faults that stop a file from loading. Scripts rely on them: rename none."""

import re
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


_TYPE = "(a whole number|true or false|text)"
# Each is matched from the start of the message, and the first that fits wins.
_WORDINGS: dict[Code, str] = {
    "too-large": r"this list can have at most",
    "broken-link": r"there is no (node|routine) '",
    "unknown-variable": r"there is no variable '",
    "unknown-name": r"there is no ([a-z ]+ )?'(?!.' on the map)|the \w+ has no \w+ '",
    "type-mismatch": rf"[\"'].*[\"'] is {_TYPE}, (where|and) |this must be {_TYPE}, or an expr",
    "bad-expression": (
        r"cannot read the expression|(an|this) expression |\".*\" is not allowed in an expression"
        r"|write '.*' without brackets|\S+ takes one name in quotes|roll\(\) cannot|this '\{' is"
    ),
    "wrong-type": r"this must be |a step is a table|steps go in a list",
    "missing-key": r"('\w+'|(an? )?[a-z ]+) needs ",
    "conflicting-keys": r".*(, not both|' belongs to .*|' match the same answer)$|only a ",
}


def code_of(error: ValueError) -> Code:
    return error.code if isinstance(error, Invalid) else code_for(str(error))


def code_for(message: str) -> Code:
    """For a fault that was raised without a code, so that a step need only say what is wrong."""
    fitting = (code for code, wording in _WORDINGS.items() if re.match(wording, message))
    return next(fitting, "bad-value")
