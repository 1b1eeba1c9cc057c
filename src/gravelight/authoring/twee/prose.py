"""Turns a passage's words into our text, in which only the author's emphasis is markup."""

import re
from collections.abc import Iterable
from itertools import groupby

from gravelight.authoring.twee.expressions import Translation, literal
from gravelight.authoring.twee.parts import BOLD, HEADING, ITALIC, STAR, VERSE
from gravelight.authoring.twee.terms import Unsupported
from gravelight.core.spacing import single_spaced

_OPEN, _CLOSE = "\x05", "\x06"  # around the label of a link
_LABEL = f"{_OPEN}[^{_CLOSE}]*+{_CLOSE}"
_LABELS = re.compile(_LABEL)
_AFTER_A_SENTENCE = re.compile(rf"""(?<=[.!?:…"”])(?:[\s|/{ITALIC}{BOLD}]*+{_LABEL})++\W*$""")
_WRAPPED = re.compile(r"(?<=[\w,;]) ?\n ?(?=[a-z])")
_MARKS = re.compile(f"[{ITALIC}{BOLD}{HEADING}{VERSE}{_OPEN}{_CLOSE}]")
_LIVE_STAR = re.compile(rf"[*{STAR}][^\s*{STAR}].*[*{STAR}]")


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def template(pieces: Iterable[Translation]) -> str:
    return "".join(
        escaped(each.value).replace("*", STAR)
        if isinstance(each.value, str)
        else f"{{{each.text}}}"
        for each in pieces
    )


def stored(pieces: list[Translation]) -> str:
    """Write a text variable's value, so that it still equals what it is compared with."""
    value = pieces[0].value
    if len(pieces) == 1 and isinstance(value, str) and "  " in value and len(value) < 200:
        return f"{{{literal(value).text}}}"
    return template(pieces).replace(STAR, "{'*'}")


def label_in_prose(label: str) -> str:
    """Mark a link's label in the prose, where it stays only if a sentence needs it."""
    return f"{_OPEN}{label}{_CLOSE}"


def is_plain(marked: str) -> bool:
    """Whether the words have no link among them, and roll no dice."""
    return _OPEN not in marked and "roll('" not in marked


def one_line(marked: str) -> str:
    return _finished(single_spaced(marked).strip())


def paragraphs(marked: str) -> str:
    """Make each line a paragraph, since Twine keeps line ends and we do not."""
    lines = []  # each with whether it is an item of a list, or a line of a quotation
    for line in _WRAPPED.sub(" ", marked).split("\n"):
        if _OPEN in line:
            if not re.search(r"\w", re.sub(r"^\W*\d+[.)]|\bor\b", "", _LABELS.sub("", line))):
                continue
            line = _AFTER_A_SENTENCE.sub("", line)
        if line.startswith(HEADING) and BOLD not in line:
            line = f"{BOLD}{line[1:]}{BOLD}"
        lines.append((line.startswith(VERSE), one_line(line)))
    written = []
    for is_verse, group in groupby(lines, lambda line: line[0]):
        run = [words for _, words in group if words]
        is_stanza = is_verse and len(run) > 1
        written += ["\n".join(["{begin verse}", *run, "{end verse}"])] if is_stanza else run
    return "\n\n".join(written)


def within_a_tag(marked: str) -> str:
    """Finish the words of one branch, since emphasis cannot cross a tag."""
    if "*" in marked or marked.count(ITALIC) % 2 or marked.count(BOLD) % 2:
        raise Unsupported("its emphasis runs past it")
    return _MARKS.sub("", _emphasised(marked)).replace(STAR, "{'*'}")


def split_title(marked: str) -> tuple[str, str]:
    first, _, rest = marked.lstrip().partition("\n")
    if first.startswith(HEADING) and rest and "{" not in first and _OPEN not in first:
        return one_line(first), rest
    return "", marked


def _emphasised(line: str) -> str:
    for mark, stars in ((BOLD, "**"), (ITALIC, "*")):
        # Our emphasis cannot begin or end with a space.
        line = re.sub(f"{mark}( ?){mark}", r"\1", line)
        line = re.sub(f"{mark}( ?)([^{mark}]+?)( ?){mark}", rf"\1{stars}\2{stars}\3", line)
    return line


def _finished(line: str) -> str:
    line = _MARKS.sub("", _emphasised(line)).strip()
    return line.replace(STAR, "{'*'}" if _LIVE_STAR.search(line) else "*")
