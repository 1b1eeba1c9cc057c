"""Events in words, for every driver and for transcripts."""

from collections.abc import Iterable, Iterator

from gravelight.core.events import (
    Answer,
    AnyRoll,
    Bookkeeping,
    Check,
    Document,
    Drawing,
    Ending,
    Event,
    Heading,
    Note,
    Paragraph,
    Roll,
    Scene,
    Span,
)
from gravelight.core.views import Section, Sheet, Status

Passage = tuple[str, Event]  # some whole lines of a transcript, and what they tell of
ENDING_TITLES = {"victory": "Victory", "defeat": "Defeat", "other": "The end"}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def as_written(value: object) -> str:
    """Write a variable's value as a file has it."""
    if isinstance(value, tuple):
        return repr(list(value))
    return str(value).lower() if isinstance(value, bool) else repr(value)


def _up_to_the_die(check: Check) -> str:
    score = f"{check.against} {check.base}"
    if check.modifiers:
        changes = " ".join(f"{signed(each.amount)} {each.name}" for each in check.modifiers)
        score += f" {changes} = {check.score}".replace("= -", "= −")
    return f"{score}, rolled "


def arithmetic(check: Check) -> str:
    """Write out a check from its base score to its place on the table, without the result."""
    if check.working:
        return check.working
    words = f"{_up_to_the_die(check)}{check.roll}"
    if check.passed and (reading := check.reading):
        reason = f" ({reading.reason})" if reading.reason else ""
        words += f", margin {check.margin}, {reading.axis} {reading.index}{reason}"
    return words


def dice_in_arithmetic(check: Check) -> tuple[Span, ...]:
    """Find where `arithmetic` shows the dice."""
    if check.working:
        return check.dice_at or ()
    start = len(_up_to_the_die(check))
    return ((start, start + len(str(check.roll))),)


def verdict(check: Check) -> str:
    """Say what a check came to."""
    if check.meaning and not (check.reading and check.passed):
        return check.meaning
    return f"{check.result}: {check.meaning}" if check.meaning else check.result


def _faces(roll: Roll) -> str:
    """Join the faces with plus signs. It is empty if they would only repeat the total."""
    return "" if roll.faces == (roll.total,) else "+".join(map(str, roll.faces))


def _amount(roll: Roll) -> str:
    rolled = f", rolled {faces}" if (faces := _faces(roll)) else ""
    return f"{roll.what}: {roll.total} ({roll.dice}{rolled})"


def dice_in_amount(roll: Roll) -> Span:
    """Find where `describe` shows a roll's faces."""
    end = len(_amount(roll)) - len(")")
    return end - len(_faces(roll)), end


def describe(event: Event, *, secrets: bool = False) -> str:
    """Return the event as plain text, or nothing if the player is not to see it."""
    match event:
        case Drawing(text, description=description) if description:
            return f"[{description}]\n{text}"
        case Paragraph(text) | Note(text):
            return text
        case Scene(title=title):
            return f"== {title} ==" if title else ""
        case Heading(text):
            return f"-- {text} --"
        case Document():
            return "\n".join(text for text, _ in _quoted(event))
        case Check(secret=True) if not secrets:
            return f"{event.what} · rolled in secret"
        case Roll(secret=True) if not secrets:
            return ""
        case Check():
            mark = " (secret)" if event.secret else ""
            return f"{event.what}{mark} · {arithmetic(event)} → {verdict(event)}"
        case Roll():
            return _amount(event) + (" (secret)" if event.secret else "")
        case Answer(role="prose"):
            return ""
        case Answer(question, text):
            return f"> {question} › {text}" if question else f"> {text}"
        case Ending(kind):
            return f"*** {ENDING_TITLES[kind]} ***"


def _quoted(document: Document) -> Iterator[Passage]:
    yield f"| {document.title}", document
    for paragraph in document.paragraphs:
        words = describe(paragraph)
        lines = [words] if type(paragraph) is Paragraph else words.split("\n")
        yield "|", document
        yield "\n".join(f"| {line}" if line else "|" for line in lines), paragraph


def status_line(status: Status) -> str:
    gauges = (f"{gauge.label} {gauge.value}/{gauge.maximum}" for gauge in status.gauges)
    return f"{status.name}: {', '.join((*gauges, *status.conditions))}"


def section_lines(section: Section) -> Iterator[str]:
    yield f"{section.title}:"
    for label, value in section.rows:
        yield f"  {label}: {value}" if value else f"  {label}"


def sheet_lines(sheet: Sheet) -> Iterator[str]:
    yield " · ".join(filter(None, (sheet.name, sheet.summary)))
    if sheet.about:
        yield sheet.about
    for section in sheet.sections:
        yield from section_lines(section)


def rolls_told(events: Iterable[Event]) -> list[AnyRoll]:
    """List the rolls that have a line in the story. A secret check's says only that it is one."""
    return [event for event in events if isinstance(event, AnyRoll) and describe(event)]


def is_bookkeeping(event: Event) -> bool:
    """Say whether an event is a roll or a note, which are set close, and apart from the prose."""
    return isinstance(event, Bookkeeping)


def transcribe(events: Iterable[Event], *, secrets: bool = False) -> str:
    return "\n".join(text for text, _ in passages(events, secrets=secrets))


def passages(events: Iterable[Event], *, secrets: bool = False) -> Iterator[Passage]:
    """Yield a transcript in parts, so that a driver can wrap each in the way that suits it."""
    previous: Event | None = None
    for event in events:
        if text := describe(event, secrets=secrets):
            if previous and not runs_on(previous, event):
                yield "", event
            if isinstance(event, Document):
                yield from _quoted(event)
            else:
                yield f"  {text}" if is_bookkeeping(event) else text, event
            previous = event


def runs_on(previous: Event, event: Event) -> bool:
    """Say whether `event` follows `previous` with no blank line."""
    if isinstance(event, Answer):
        return isinstance(previous, Answer | Heading)
    return is_bookkeeping(event) and (is_bookkeeping(previous) or isinstance(previous, Heading))
