"""The command that explains the others, and says what to roll."""

from collections.abc import Iterator, Mapping

from gravelight.core.errors import BadAnswer
from gravelight.core.line_prompt import HELP
from gravelight.core.matching import nearest, words_of
from gravelight.engine.free.command import Command, by_group
from gravelight.engine.run import Run

_SHORTEST_STEM = 4  # letters that two words must share in order to match: "climb" and "climbing"
_MOST_FOUND = 8
_WHAT_TO_ROLL = "rolls"
_FIRST_STEPS = (
    "Type a command in lower case. Any other line is your story. Tab finishes a word, and Enter "
    "alone opens the menu.",
    f"'help {_WHAT_TO_ROLL}' says what to roll for common things. 'help fight' explains a command, "
    "and 'help lock' looks for any that has to do with locks.",
)


def topics(commands: Mapping[str, Command]) -> list[str]:
    return [_WHAT_TO_ROLL, *sorted(commands)]


def tell_help(
    run: Run, commands: Mapping[str, Command], advice: Mapping[str, str], topic: str
) -> None:
    if not topic:
        groups = by_group(commands).items()
        lists = (f"{group}: {', '.join(e.word for e in each)}" for group, each in groups)
        lines = [*_FIRST_STEPS, *lists]
    elif topic == _WHAT_TO_ROLL:
        lines = [f"{want}: {line}" for want, line in advice.items()]
    elif command := commands.get(topic.lower()):
        lines = [*page_of(run, command)]
    elif not (lines := [*_search(commands, advice, topic)][:_MOST_FOUND]):
        near = nearest(topic, commands)
        hint = f"did you mean '{near}'?" if near else f"'help {_WHAT_TO_ROLL}' lists common rolls"
        raise BadAnswer(f"there is no help on '{topic}'; {hint}")
    for line in lines:
        run.note(line, topic=HELP)


def page_of(run: Run, command: Command) -> Iterator[str]:
    usage, *keys = [*command.describe(run)] or [f"{command.word} {command.usage}".strip()]
    yield f"{usage} — {command.summary}"
    yield from command.details
    yield from keys
    if command.examples:
        yield f"Try: {'  ·  '.join(command.examples)}"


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
            yield f"{each.summary} Try: {next(iter(each.examples), each.word)}"


def _are_alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= _SHORTEST_STEM and long.startswith(short))
