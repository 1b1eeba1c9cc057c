"""The command that explains the others, and says what to roll."""

from collections.abc import Iterable, Iterator, Mapping

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Document, Emphasis, Paragraph, Verse
from gravelight.core.line_prompt import HELP
from gravelight.core.matching import nearest, words_of
from gravelight.engine.free.command import Command, by_group
from gravelight.engine.run import Run

_SHORTEST_STEM = 4  # letters that two words must share in order to match: "climb" and "climbing"
_MOST_FOUND = 8
_WHAT_TO_ROLL = "rolls"
_IN_FULL = "more"
_FIRST_STEPS = (
    "Type a command in lower case. Any other line is your story. Tab finishes a word, and Enter "
    "alone opens the menu.",
    f"'help {_WHAT_TO_ROLL}' says what to roll for common things. 'help fight' explains a command, "
    "and 'help lock' looks for any that has to do with locks.",
    "These can be typed too: undo, save, load, sheet, journal, bestiary, quit; export, which "
    "writes the story as Markdown; and files, which says where your own tables and creatures go.",
)


def topics(commands: Mapping[str, Command]) -> list[str]:
    return [_WHAT_TO_ROLL, *sorted(commands)]


def tell_help(
    run: Run, commands: Mapping[str, Command], advice: Mapping[str, str], topic: str
) -> None:
    word, _, rest = topic.lower().partition(" ")
    if not topic:
        groups = by_group(commands).items()
        lists = (f"{group}: {', '.join(e.word for e in each)}" for group, each in groups)
        _tell(run, "Free play", *map(Paragraph, _FIRST_STEPS), listing(lists))
    elif topic == _WHAT_TO_ROLL:
        _tell(run, "What to roll", listing(f"{want}: {line}" for want, line in advice.items()))
    elif word in commands and rest in ("", _IN_FULL):
        tell_page(run, commands[word], in_full=bool(rest))
    elif found := [*_search(commands, advice, topic)][:_MOST_FOUND]:
        _tell(run, f"Help: {topic}", listing(found))
    else:
        near = nearest(topic, commands)
        hint = f"did you mean '{near}'?" if near else f"'help {_WHAT_TO_ROLL}' lists common rolls"
        raise BadAnswer(f"there is no help on '{topic}'; {hint}")


def tell_page(run: Run, command: Command, *, in_full: bool = False) -> None:
    keys = command.describe(run)
    paragraphs = [Paragraph(" ".join((command.summary, *command.details)))]
    paragraphs += [listing(keys.values)] if keys.values else []
    paragraphs += [Verse("\n".join(f"  {each}" for each in command.examples))]
    if keys.more and in_full:
        paragraphs.append(listing(f"{name}: {about}" for name, about in keys.more.items()))
    elif keys.more:
        names = ", ".join(keys.more)
        paragraphs.append(Paragraph(f"It also takes: {names}. See: help {command.word} {_IN_FULL}"))
    _tell(run, " ".join(filter(None, (command.word, command.usage, *keys.usage))), *paragraphs)


def _tell(run: Run, title: str, *paragraphs: Paragraph) -> None:
    run.tell(Document(HELP, title, paragraphs))


def listing(lines: Iterable[str]) -> Verse:
    """Return the lines one under another, each in bold as far as its first colon."""
    text, heads = "", []
    for line in lines:
        if (colon := line.find(": ")) > 0:
            heads.append(Emphasis(len(text), len(text) + colon, "bold"))
        text += f"{line}\n"
    return Verse(text.rstrip(), tuple(heads))


def _search(
    commands: Mapping[str, Command], advice: Mapping[str, str], topic: str
) -> Iterator[str]:
    wanted = words_of(topic)
    wanted = [word for word in wanted if len(word) >= _SHORTEST_STEM] or wanted

    def fits(text: str) -> bool:
        return any(_are_alike(word, each) for word in wanted for each in words_of(text))

    yield from (f"{want}: {line}" for want, line in advice.items() if fits(f"{want} {line}"))
    for each in commands.values():
        if fits(f"{each.word} {each.summary}"):
            yield f"{next(iter(each.examples), each.word)}: {each.summary}"


def _are_alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= _SHORTEST_STEM and long.startswith(short))
