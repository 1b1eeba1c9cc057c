"""Explains TOML's own errors in an author's terms."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import tomli

from gravelight.story.codes import Code
from gravelight.story.sources.limits import LONGEST_TEXT
from gravelight.story.sources.other_languages import translate_line

MOST_SYNTAX_ERRORS = 20  # each costs a new reading of the rest of the file
LONGEST_VALUE = 500  # lines, when looking back for a value's key
_LONGEST_LOOK = 200  # characters, on either side of a mistake

CURLY_QUOTES = "“”‘’„«»"

_IN_A_KEY = ("Expected ']", "Expected '='", "Invalid statement", "Invalid initial character")
# Headers after which the rest of a file reads the same without what came before.
_FRESH_START = re.compile(r"^\[(\w+\.[\w-]+|\[\w+\.[\w-]+\.\w+\])\][ \t]*$", re.MULTILINE)
_HEADER = re.compile(r"\s*+(\[\[?)\s*+((?:\s*+[^\[\]\s])*+)\s*+\]")
_KEY = re.compile(r"\s*+((?: *+[\w.\"'-])++)\s*+=")
_TEXT = re.compile(  # a comment, a long text, a short one, or a quote that opens none
    r"#[^\n]*|(\"{3}|'{3})(.*?)(\1|\Z)|\"(?:[^\"\\\n]++|\\[^\n])*+\"|'[^'\n]*+'"
    r"|(?P<alone>[\"'])[^\n]*",
    re.DOTALL,
)
# A value such as 3 doors or 2d6, with a NUL where TOML stumbled. A key after it lacks a comma.
_UNQUOTED_NUMBER = re.compile(r"=\s*(?P<start>\d[\d.:_]*+ *+\0)(?![\w.]+ *=)(?=[^\s,\]}#\[{\"])")
_SWALLOWED_KEY = re.compile(r"\n[^\n]*\w[ \t]*=[ \t]*\Z")


class SyntaxFault(NamedTuple):
    offset: int
    code: Code
    message: str


def syntax_errors(text: str, error: tomli.TOMLDecodeError) -> Iterator[SyntaxFault]:
    """Explain `error`, and then the first mistake in each later table."""
    start = 0
    for _ in range(MOST_SYNTAX_ERRORS):
        fault = _explain(text[start:], error)
        yield fault._replace(offset=start + fault.offset)
        fresh = _FRESH_START.search(text, start + error.pos + 1)
        if not fresh:
            return
        start = fresh.start()
        try:
            tomli.loads(text[start:])
            return
        except tomli.TOMLDecodeError as later:
            error = later
        except (RecursionError, ValueError):
            return


def _explain(text: str, error: tomli.TOMLDecodeError) -> SyntaxFault:
    at = min(error.pos, len(text))
    begin = text.rfind("\n", 0, at) + 1
    if unclosed := _unclosed_long_text(text, at):
        return unclosed
    if error.msg.startswith(("Cannot", "Duplicate")):
        return _twice(text, at, error.msg)
    if error.msg.startswith(("Unescaped", "Invalid hex", "Escaped character")):
        message = "in double quotes a backslash starts a code, like \\n; write \\\\ for a backslash"
        return SyntaxFault(text.rfind("\\", 0, at), "backslash", message)
    if error.msg.startswith(("Unterminated", 'Expected "\'"')) or error.msg.endswith("'\\n'"):
        alone = (found.start() for found in _TEXT.finditer(text) if found["alone"])
        message = 'this text has no closing quote on its line; for several lines, use """'
        if text[begin:at].rstrip(" ,]}").endswith(tuple(CURLY_QUOTES)):
            message = 'this text ends with a curly quote; close it with a straight one, "'
        return SyntaxFault(min(next(alone, at), at), "unclosed-string", message)
    before, rest = text[begin:at], text[at : at + _LONGEST_LOOK].partition("\n")[0]
    if advice := translate_line(before[:_LONGEST_LOOK] + rest) or _after_a_key(before, rest):
        return SyntaxFault(at, "syntax", f"this is not TOML; {advice}")
    if unquoted := _UNQUOTED_NUMBER.search(before[-_LONGEST_LOOK:] + "\0" + rest):
        message = "text needs quotes around it, even if it starts with a digit"
        return SyntaxFault(at - unquoted["start"].index("\0"), "syntax", message)
    why = _mistyped(before, text[at : at + 20], error.msg)
    return SyntaxFault(at, "syntax", why or f"this is not valid TOML: {error.msg}")


def _after_a_key(before: str, rest: str) -> str:
    """Explain another language's syntax in place of a value, or after one."""
    return translate_line(rest) if before.rstrip().endswith(("=", '"')) else ""


def _unclosed_long_text(text: str, at: int) -> SyntaxFault | None:
    """Find a long text that is not closed. TOML only stumbles after the next one's quotes."""
    for found in _TEXT.finditer(text):
        if found.start() > at:
            break
        runs_on = found[1] and (not found[3] or _SWALLOWED_KEY.search(found[2]))
        if runs_on and not text[found.end() : at].strip().count("\n"):
            message = f"the text that starts here is never closed; end it with {found[1]}"
            return SyntaxFault(found.start(), "unclosed-string", message)
    return None


def _statement_start(text: str, end: int) -> int:
    """Find where a key starts. TOML complains where its value ends, maybe lines further on."""
    start = last_line = text.rfind("\n", 0, end) + 1
    for _ in range(LONGEST_VALUE):
        if _KEY.match(text, start, end):
            with suppress(tomli.TOMLDecodeError):
                tomli.loads(text[start:end])
                return start
        if not start or end - start > LONGEST_TEXT:
            break
        start = text.rfind("\n", 0, start - 1) + 1
    return last_line


def _twice(text: str, end: int, complaint: str) -> SyntaxFault:
    begin = _statement_start(text, end)
    line = text[begin:].partition("\n")[0]
    at = begin + len(line) - len(line.lstrip())
    if header := _HEADER.match(line):
        return _header_twice(text, at, *header.groups())
    if inline := re.fullmatch("Duplicate inline table key (.*)", complaint):
        message = f"{inline[1]} is given twice in one pair of braces; each step needs its own"
        return SyntaxFault(at, "duplicate-key", message)
    key = _KEY.match(line)
    if key and "." in key[1] and not complaint.startswith("Cannot overwrite"):
        message = f"'{key[1]}' adds to a table that is already written whole; put it in there"
        return SyntaxFault(at, "duplicate-key", message)
    name = f"'{key[1]}'" if key else "a key on this line"
    message = f"{name} is given twice in one table; remove one, or add the header missing above it"
    return SyntaxFault(at, "duplicate-key", message)


def _header_twice(text: str, at: int, brackets: str, name: str) -> SyntaxFault:
    earlier = re.search(rf"^[ \t]*(\[\[?)[ \t]*{re.escape(name)}[ \t]*\]", text[:at], re.MULTILINE)
    if earlier and earlier[1] != brackets and name.count(".") < 2:
        return SyntaxFault(at, "duplicate-table", f"[{name}] is defined twice")
    if earlier and (earlier[1] != brackets or name.endswith((".choices", ".do"))):
        message = f"each entry of a list needs double brackets: write [[{name}]]"
        return SyntaxFault(at if brackets == "[" else earlier.start(1), "wrong-brackets", message)
    if earlier:
        return SyntaxFault(at, "duplicate-table", f"[{name}] is defined twice")
    message = f"'{name}' is already written above with '='; write all of it in one way"
    return SyntaxFault(at, "duplicate-table", message)


def _mistyped(before: str, rest: str, complaint: str) -> str:
    if rest.startswith(tuple(CURLY_QUOTES)):
        return 'use straight quotes, ", in place of curly ones'
    if rest[:1].isspace() and not rest[:1].isascii():
        return "this is a special kind of space, as word processors make; type an ordinary one"
    if rest[:1] and unicodedata.category(rest[0]) in ("Cc", "Cf") and rest[0] not in "\n\t":
        return f"there is an invisible character here, U+{ord(rest[0]):04X}; delete it"
    if rest.startswith(("−", "–")) and rest[1:2].isdigit():
        return "write a minus as a plain hyphen, -"
    if rest[:1].isalpha() and not rest[0].isascii() and complaint.startswith(_IN_A_KEY):
        return 'a name with accents or in another script needs quotes, as in [nodes."café"]'
    if rest.startswith("```"):
        return "take away the ``` lines, which belong to the page that this was copied from"
    if rest.startswith(("True", "False", "TRUE", "FALSE")):
        return "write true and false in lower case"
    if complaint == "Invalid value":
        if before.rstrip().endswith("=") and rest[:1] in ("", "\n", "#"):
            return "a value must follow '=' on the same line"
        if rest[:1].isalpha():
            return "text needs quotes around it"
    if complaint.startswith("Expected newline"):
        if before.rstrip().endswith(('"', "'")) and not rest.startswith(","):
            return 'the text ended at the quote before this; to use quotes inside it, use """'
        return "a line holds one 'key = value' or one header, with nothing after it"
    if complaint.startswith("Unclosed"):
        closing = "]" if complaint.endswith("array") else "}"
        return f"a comma or a closing {closing} is missing before this"
    if complaint.startswith("Expected ']"):
        return "a header is like [nodes.great-hall]: no spaces in an id, and every bracket closed"
    if complaint.startswith(("Expected '='", "Invalid statement")):
        return 'this line is not \'key = value\'; text of several lines goes between """ marks'
    return ""
