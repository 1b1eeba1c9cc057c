"""What a passage is made of, whatever its story format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.terms import (
    NOWHERE,
    PREVIOUS,
    UNDO,
    Term,
    constant,
    unread,
    variable,
)

# Marks in words. No file can hold them, as control codes are dropped on reading.
ITALIC, BOLD, STAR, HEADING, VERSE = "\x01", "\x02", "\x03", "\x04", "\x07"
SILENT = Term("silent")  # the test of an If that only hides the words of an included passage


@dataclass
class Words:
    text: str


@dataclass
class Print:
    spot: Spot
    term: Term


@dataclass
class Assign:
    spot: Spot
    name: str
    term: Term


@dataclass
class Ask(Assign):
    """A typed answer, whose `term` is its default. A box has no question, and does not wait."""

    question: str = ""


@dataclass
class If:
    spot: Spot
    test: Term
    then: list["Part"]
    otherwise: list["Part"] = field(default_factory=list)


@dataclass
class Reveal(If):
    """Offers a hidden hook or a (click:), if it is there to offer. No "else" belongs to it."""


@dataclass
class Widget(If):
    """A use of a widget, written out in `then`. `template` has parameters for the arguments."""

    name: str = ""
    arguments: tuple[Term, ...] = ()
    template: list["Part"] = field(default_factory=list)


@dataclass
class Jump:
    spot: Spot
    target: Term
    locked: bool = False

    @property
    def is_known(self) -> bool:
        return self.target.op == "value" or self.target in (PREVIOUS, UNDO, NOWHERE)


@dataclass
class Include:
    spot: Spot
    target: Term
    arguments: tuple[Term, ...] = ()


@dataclass
class Link:
    """A link, whose `body` is what a click does. For a plain link that is a jump."""

    spot: Spot
    label: list["Part"]
    body: list["Part"]
    once: bool = False
    locked: bool = False


@dataclass
class Leftover:
    """Markup that is kept as a comment, with the reason. The author's own comment has none."""

    spot: Spot
    why: str = ""
    is_inert: bool = False  # Twine would change no variable for it either


Part = Words | Print | Assign | If | Jump | Include | Link | Leftover


def walk(parts: Iterable[Part], *, clicked: bool = True) -> Iterator[Part]:
    for part in parts:
        yield part
        if isinstance(part, If):
            yield from walk([*part.then, *part.otherwise], clicked=clicked)
        elif isinstance(part, Link) and clicked:
            yield from walk([*part.label, *part.body])


def runs_any(parts: Iterable[Part], *kinds: type) -> bool:
    """Whether showing the parts, with no click, can come to a part of one of these kinds."""
    return any(isinstance(each, kinds) for each in walk(parts, clicked=False))


def terms_in(parts: Iterable[Part]) -> Iterator[Term]:
    for part in walk(parts):
        if isinstance(part, Print | Assign):
            yield part.term
        elif isinstance(part, If):
            yield part.test


def rewritten(parts: Iterable[Part], change: Callable[[Part], Sequence[Part]]) -> list[Part]:
    """Return a copy in which each part, innermost first, is replaced by what `change` gives."""
    result: list[Part] = []
    for part in parts:
        if isinstance(part, If):
            then, otherwise = rewritten(part.then, change), rewritten(part.otherwise, change)
            result += change(replace(part, then=then, otherwise=otherwise))
        elif isinstance(part, Link):
            label, body = rewritten(part.label, change), rewritten(part.body, change)
            result += change(replace(part, label=label, body=body))
        else:
            result += change(replace(part))
    return result


def with_terms(parts: Iterable[Part], change: Callable[[Term], Term]) -> list[Part]:
    """Return a copy in which `change` has been applied to every term."""

    def changed(part: Part) -> list[Part]:
        if isinstance(part, Print | Assign):
            part.term = part.term.rewritten(change)
        elif isinstance(part, If):
            part.test = part.test.rewritten(change)
        elif isinstance(part, Jump | Include):
            part.target = part.target.rewritten(change)
        if isinstance(part, Include):
            part.arguments = tuple(each.rewritten(change) for each in part.arguments)
        return [part]

    return rewritten(parts, changed)


def silenced(parts: Iterable[Part]) -> list[Part]:
    """Keep the parts that still do something where Twine shows nothing."""

    def kept(part: Part) -> list[Part]:
        if isinstance(part, Words):  # authors put their notes in such places
            return [Leftover(Spot("", 0, part.text.strip()))] if part.text.strip() else []
        if isinstance(part, Include):  # it is silenced once it has been written out
            return [If(part.spot, SILENT, [part])]
        if isinstance(part, Widget):
            part.template = silenced(part.template)
        return [Leftover(part.spot) if isinstance(part, Print | Link) else part]

    return rewritten(parts, kept)


def postponed(spot: Spot, parts: list[Part]) -> list[Part]:
    """Put a timer's body behind a "Continue" link if it jumps, or it would skip the scene."""
    return [Link(spot, [Words("Continue")], parts)] if runs_any(parts, Jump) else parts


def withheld(spot: Spot, macro: str, parts: list[Part]) -> Part:
    """Keep what an unknown macro holds from running, since the macro may be a condition."""
    if not parts:
        return Leftover(spot, f"{macro} is left out")
    return If(spot, unread(f"{macro} is not understood"), parts)


def menu(spot: Spot, name: str, options: Sequence[tuple[Term, Term]]) -> list[Part]:
    """Make a link of each label and value in a drop-down list. The first is the default."""
    parts: list[Part] = [Assign(spot, name, options[0][1])]
    for label, value in options:
        parts += Words("\n"), Link(spot, [Print(spot, label)], [Assign(spot, name, value)])
    return [*parts, Words("\n")]


def add_else(spot: Spot, body: list[Part], parts: list[Part]) -> None:
    """Attach an "else" to the last condition in `parts`, even with other things between them."""
    conditions = ((i, each) for i, each in enumerate(parts) if type(each) is If)
    index, last = max(conditions, key=lambda pair: pair[0], default=(0, None))
    if last is None:
        parts.append(withheld(spot, "an 'else' that follows no 'if'", body))
        return
    chain = [last]
    while len(chain[-1].otherwise) == 1 and type(chain[-1].otherwise[0]) is If:
        chain.append(chain[-1].otherwise[0])
    if all(isinstance(each, Words) and not each.text.strip() for each in parts[index + 1 :]):
        del parts[index + 1 :]
        chain[-1].otherwise += body
        return
    shown = f"_shown_{last.spot.line}_{index}"  # asked again, a condition may answer otherwise
    for each in chain:
        each.then.insert(0, flag(spot, shown, to=True))
    parts.insert(index, flag(spot, shown, to=False))
    parts.append(If(spot, variable(shown), [], body))


def flag(spot: Spot, name: str, *, to: bool) -> Assign:
    return Assign(spot, name, constant(to))
