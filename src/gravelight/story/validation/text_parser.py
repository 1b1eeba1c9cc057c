"""Compiles the tags, emphasis and paragraphs of an author's text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from gravelight.core.events import Drawing
from gravelight.core.spacing import single_spaced
from gravelight.story.codes import Code, code_of
from gravelight.story.text_tags import Tag, tags_in
from gravelight.story.validation.expressions import Expression, compile_expression
from gravelight.story.validation.text_parts import (
    LINE_END,
    NEW_PARAGRAPH,
    Conditional,
    Content,
    Piece,
    Pieces,
    Stanzas,
    Styles,
    Variation,
)
from gravelight.story.validation.text_slips import dollar_hint, slip_at
from gravelight.story.vocabulary import Context

DEEPEST_TAG = 20  # no one can follow a text that nests deeper
MOST_WORDINGS = 200  # of one variation; a shuffle puts them all in order each time it is shown

_MOST_FAULTS = 50  # of one text, which is then surely something else
_SLOT = "\0"  # stands for a tag while the markup is read; no file can hold one
_BLANK_LINE = re.compile(r"\n\s*\n")
_SPACES = re.compile("  +")
_MARKUP = re.compile(  # it gives up on a star after 100 more, or many stars would take hours
    r"(\*{1,3})(?=[^\s*])((?:[^*]++|\*\*[^*]++\*\*|\*[^*]++\*){1,100}?)(?<=\S)\1(?!\*)"
)
_STYLES: dict[int, Styles] = {1: ("italic",), 2: ("bold",), 3: ("bold", "italic")}
_OPENER_OF = {
    **dict.fromkeys(("else if", "else", "end if"), "if"),
    **dict.fromkeys(("|", "}"), "variation"),
    "end verse": "begin verse",
    "end drawing": "begin drawing",
}
_NEVER_CLOSED = {
    "if": "this {if} is never closed; put {end if} after its words",
    "begin verse": "this verse is never closed; put {end verse} after it",
    "variation": "these wordings are never closed; put a '}' after the last",
}


class TextFaults(ValueError):
    """Each fault of one text, with the piece of it that is at fault."""

    def __init__(self, faults: list[tuple[Code, str, range]]) -> None:
        super().__init__(faults[0][1])
        self.faults = faults


@dataclass(slots=True)
class _Stretch:
    """The words after a tag, or at the start of a text. Each slot in them has its content."""

    opener: Tag | None = None
    condition: Expression | None = None
    words: str = ""
    contents: list[Content] = field(default_factory=list)

    def add(self, content: Content) -> None:
        self.words += _SLOT
        self.contents.append(content)

    def pieces(self, *, trimmed: bool = True) -> Pieces:
        contents, pieces = iter(self.contents), list[Piece]()
        for number, block in enumerate(blocks_of(self.words, trimmed=trimmed)):
            pieces += [NEW_PARAGRAPH] if number else []
            pieces += _marked(block, (), contents)
        return tuple(pieces)


@dataclass(slots=True)
class _Open:
    """A tag that has yet to be closed, with a stretch for each branch or wording so far."""

    tag: Tag
    stretches: list[_Stretch]


class Parser:
    """Reads one text. Afterwards `reads` and `varies` say what it depends on."""

    def __init__(self, source: str, context: Context, may_roll: bool) -> None:
        self.source, self.context, self.may_roll = source, context, may_roll
        self.reads: set[str] = set()
        self.varies = False
        self._whole = _Stretch()
        self._open: list[_Open] = []
        self._faults: list[tuple[Code, str, range]] = []
        self._is_astray = False  # a tag was misread, so others will only seem not to pair up

    def parse(self) -> Pieces:
        """Return the text's pieces. Raises TextFaults."""
        position = 0
        for tag in tags_in(self.source):
            self._stretch.words += self.source[position : tag.start]
            position = tag.end
            self._take(tag)
            if len(self._faults) >= _MOST_FAULTS:
                raise TextFaults(self._faults)
        self._stretch.words += self.source[position:]
        for each in reversed(self._open):
            self._unpaired(each.tag, _NEVER_CLOSED[each.tag.kind])
        if self._faults:
            raise TextFaults(self._faults)
        return self._whole.pieces()

    @property
    def _stretch(self) -> _Stretch:
        return self._open[-1].stretches[-1] if self._open else self._whole

    def _take(self, tag: Tag) -> None:
        match tag.kind:
            case "value":
                self._stretch.add(self._expression(tag, None))
            case "brace":
                self._stretch.words += self.source[tag.start]
            case "unclosed":
                advice = "this '{' is never closed; write '{{' for a brace"
                self._fault(tag, slip_at(self.source, tag.start) or advice)
                self._is_astray = True
            case "drawing":
                self._stretch.add(self._drawing(tag))
            case "if" | "variation" | "begin verse":
                self._begin(tag)
            case _ if not self._is_within_its_opener(tag):
                pass
            case "else if" | "else" | "|":
                self._divide(tag)
            case _:
                content = self._closed(self._open.pop(), tag)
                self._stretch.add(content)

    def _begin(self, tag: Tag) -> None:
        if len(self._open) >= DEEPEST_TAG:
            message = f"tags can be at most {DEEPEST_TAG} deep; is an {{end if}} missing above?"
            self._fault(tag, message, "too-large")
            raise TextFaults(self._faults)
        if tag.kind == "begin verse" and any(each.tag.kind == tag.kind for each in self._open):
            self._unpaired(tag, "this is already verse; put {end verse} before it")
        self._open.append(_Open(tag, [self._stretch_after(tag)]))

    def _divide(self, tag: Tag) -> None:
        stretches = self._open[-1].stretches
        if (last := stretches[-1].opener) and last.kind == "else":
            self._unpaired(tag, "this comes after its {if}'s {else}, which must be the last branch")
        stretches.append(self._stretch_after(tag))

    def _stretch_after(self, tag: Tag) -> _Stretch:
        has_condition = tag.kind in ("if", "else if")
        return _Stretch(tag, self._expression(tag, bool) if has_condition else None)

    def _is_within_its_opener(self, tag: Tag) -> bool:
        """Say whether what the tag divides or closes is open, and report any still open in it."""
        opener = _OPENER_OF[tag.kind]
        if all(each.tag.kind != opener for each in self._open):
            self._unpaired(tag, f"this {{{tag.kind}}} has no {{{opener}}} before it in this text")
            return False
        while (inner := self._open[-1].tag).kind != opener:
            written = self.source[tag.start : tag.end]
            self._unpaired(inner, f"{_NEVER_CLOSED[inner.kind]}, and before the next '{written}'")
            self._open.pop()
        return True

    def _closed(self, opened: _Open, end: Tag) -> Content:
        tag, stretches = opened.tag, opened.stretches
        if tag.kind == "begin verse":
            return Stanzas(stretches[0].pieces())
        self.varies = True
        if tag.kind == "if":
            return Conditional(tuple((e.condition, e.pieces(trimmed=False)) for e in stretches))
        order = tag.found["order"]
        if len(stretches) == 1:
            self._unpaired(tag, f"a {order} needs two or more wordings, with a '|' between them")
        elif len(stretches) > MOST_WORDINGS:
            self._fault(tag, f"a {order} can have at most {MOST_WORDINGS} wordings", "too-large")
        key = self._key_for(self.source[tag.start : end.end])
        return Variation(order, tuple(each.pieces() for each in stretches), key)

    def _key_for(self, written: str) -> str:
        """Name a variation by its entry and its own words, so that it outlives other edits."""
        digest = sha256("".join(written.split()).encode()).hexdigest()[:8]
        name = "/".join((*(self.context.recorder.entry or ()), digest))
        twins: Counter[str] = self.context.compiled.setdefault(Variation, Counter())
        twins[name] += 1
        return f"{name}-{twins[name]}"

    def _expression(self, tag: Tag, wanted: type | None) -> Expression | None:
        source, part = self.source, tag.expression
        if wanted and not source[part.start : part.stop].strip():
            self._fault(tag, f"this needs a condition, as in {{{tag.kind} trust > 1}}")
            return None
        try:
            found = compile_expression(
                source, self.context, wanted, may_roll=self.may_roll, part=part
            )
        except ValueError as error:
            if slip := slip_at(source, tag.start):
                self._fault(tag, slip)
                self._is_astray = True
            else:
                self._fault(tag, f"{error}{dollar_hint(source, tag.start)}", code_of(error))
            return None
        self.reads |= found.reads
        self.varies = True
        return found

    def _drawing(self, tag: Tag) -> Drawing | None:
        if not tag.found["end"]:
            opening = tag._replace(end=tag.found.start("drawn"))
            self._fault(opening, "this drawing is never closed; put {end drawing} after it")
            self._is_astray = True
        lines = tag.found["drawn"].expandtabs().split("\n")
        margin = "" if lines[-1].strip() else lines.pop()
        if lines and not lines[0].strip():
            del lines[0]
        if not all(line.startswith(margin) or not line.strip() for line in lines):
            margin = ""
        drawn = "\n".join(line.removeprefix(margin) for line in lines)
        description = single_spaced(tag.found["description"] or "").strip()
        return Drawing(drawn, description=description) if drawn.strip() else None

    def _fault(self, tag: Tag, message: str, code: Code = "bad-expression") -> None:
        self._faults.append((code, message, range(tag.start, tag.end)))

    def _unpaired(self, tag: Tag, message: str) -> None:
        if not self._is_astray:
            self._fault(tag, message)
        self._is_astray = True


def has_variations(context: Context) -> bool:
    """Say whether any text that was read has a sequence, a cycle or a shuffle."""
    return Variation in context.compiled


def owner_of_variation(key: str) -> str:
    """Return the section and id of the entry that a variation is in, such as "nodes/hall"."""
    return key.rpartition("/")[0]


def blocks_of(words: str, *, trimmed: bool = True) -> list[str]:
    """Split at blank lines, and make each run of spaces or line end one character."""
    if "\n" not in words and "\t" not in words and "  " not in words:
        return [words.strip() if trimmed else words]
    blocks = [
        each.replace(" \n", "\n").replace("\n ", "\n").replace("\n", LINE_END)
        for each in _BLANK_LINE.split(_SPACES.sub(" ", words.replace("\t", " ")))
    ]
    return [each.strip() for each in blocks] if trimmed else blocks


def _marked(block: str, styles: Styles, contents: Iterator[Content]) -> Iterator[Piece]:
    position = 0
    for match in _MARKUP.finditer(block):
        yield from _unmarked(block[position : match.start()], styles, contents)
        yield from _marked(match[2], styles + _STYLES[len(match[1])], contents)
        position = match.end()
    yield from _unmarked(block[position:], styles, contents)


def _unmarked(words: str, styles: Styles, contents: Iterator[Content]) -> Iterator[Piece]:
    for index, literal in enumerate(words.split(_SLOT)):
        if index:
            yield Piece(next(contents), styles)
        if literal:
            yield Piece(literal, styles)
