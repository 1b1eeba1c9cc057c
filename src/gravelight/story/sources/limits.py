"""How much a file may hold. docs/authors/limits.md lists these, with the limits of play."""

import re
from typing import Any

from gravelight.story.sources.positions import KeyPath

LARGEST_FILE = 64 * 2**20  # and a whole adventure; the benchmark's 20,000 nodes take 14 MB
MOST_MARKS = 2_000_000  # of TOML's own, each of which costs memory: some 70,000 nodes' worth
MOST_FILES = 10_000  # one for each scene of a very long story
MOST_SEARCHED = 200_000  # names looked at for an `include`, in case its folder is a whole disk
LONGEST_ZIPPED_NAME = 500  # twice what Windows unpacks; it bounds how deep a zip's folders go
MOST_NODES = 100_000  # a long gamebook has a thousand
MOST_ENTRIES = 10_000  # of each other kind; play looks through these at every prompt
MOST_CHOICES = 1_000  # of one node, which are all on the screen together
MOST_COPIES = 2_000  # of nodes and routines, for their parameters' values
MOST_MADE = 200_000  # values in those copies and in offered choices: a few seconds' work
MOST_NAMES = 1_000  # in a list such as `reveal`'s, which is all done in one step
LARGEST_TABLE = 20_000  # values in one node, routine or other entry
DEEPEST_NESTING = 200  # lists and tables; Python's own stack is not much deeper
LONGEST_KEY = 1_000
LONGEST_TEXT = 100_000  # some forty pages, both as written and with its expressions filled in
MOST_DIGITS = 30  # more than any key takes; Python cannot even print a few thousand
MOST_FAULTS = 5_000  # more than anyone reads

_TOO_LONG_A_NUMBER = 10**MOST_DIGITS
_NOT_TOMLS_OWN = re.compile(  # a comment or a text, closed or not
    r'''\#[^\n]*+|"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"[\n\[{{,](?:[^\n\[{{,=.]*+\.){{{DEEPEST_NESTING}}}")
_LONG_NUMBER = re.compile(rf"\D[\d_]{{{MOST_DIGITS + 1}}}")
_SMALL_ENOUGH = 200_000  # characters: whatever they are, reading them is quick

NESTS_TOO_DEEPLY = f"this nests too deeply: at most {DEEPEST_NESTING} lists and tables deep"
TOO_MANY_DIGITS = f"this number has more than {MOST_DIGITS} digits"
TOO_MANY_MARKS = f"there is too much here to read: over {MOST_MARKS:,} keys and values"


class TooLarge(Exception):
    """A limit is passed, at `path`."""

    def __init__(self, message: str) -> None:
        self.message = message
        self.path: KeyPath = ()


def marks_in(text: str) -> int:
    """Count TOML's own punctuation, which tells what parsing would cost."""
    return sum(map(_NOT_TOMLS_OWN.sub("", text).count, "=[{,."))


def offset_of_excess(text: str) -> int:
    """Find too deep a nest or too long a number, in text that may be unreadable."""
    bare = _NOT_TOMLS_OWN.sub(lambda found: " " * len(found[0]), text)
    if found := _DEEP_KEY.search(bare) or _LONG_NUMBER.search(bare):
        return found.start() + 1
    depth, deepest = 0, (0, 0)
    for found in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if found[0] in "[{" else -1
        deepest = max(deepest, (depth, -found.start()))
        if depth > DEEPEST_NESTING:
            break
    return -deepest[1]


def check_text_size(text: str) -> None:
    """Raise TooLarge for TOML that would cost too much to parse."""
    if len(text) > MOST_MARKS and marks_in(text) > MOST_MARKS:
        raise TooLarge(TOO_MANY_MARKS)
    may_be_deep = len(text) > _SMALL_ENOUGH and _DEEP_KEY.search(text)
    if may_be_deep and _DEEP_KEY.search(_NOT_TOMLS_OWN.sub("", text)):
        raise TooLarge(NESTS_TOO_DEEPLY)


def check_data_size(whole: dict[str, Any] | list[Any], *, authored: bool, depth: int = 0) -> int:
    """Count the values, or raise TooLarge. Only what is `authored` has its lengths limited."""
    if depth > DEEPEST_NESTING:
        raise TooLarge(NESTS_TOO_DEEPLY)
    total = len(whole)
    for key, value in whole.items() if isinstance(whole, dict) else enumerate(whole):
        try:
            if authored and type(key) is str and len(key) > LONGEST_KEY:
                raise TooLarge(f"a key can be at most {LONGEST_KEY:,} characters long")
            if type(value) is str:
                if authored and len(value) > LONGEST_TEXT:
                    raise TooLarge(f"a text can be at most {LONGEST_TEXT:,} characters long")
            elif type(value) is dict or type(value) is list:
                size = check_data_size(value, authored=authored, depth=depth + 1)
                if authored and depth == 1 and size > LARGEST_TABLE:
                    raise TooLarge(f"this holds over {LARGEST_TABLE:,} values; split it up")
                total += size
            elif type(value) is int and abs(value) >= _TOO_LONG_A_NUMBER:
                raise TooLarge(TOO_MANY_DIGITS)
        except TooLarge as error:
            error.path = (key, *error.path)
            raise
    return total
