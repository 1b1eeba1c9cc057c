"""The story prompt of a free game: a line, which is a command or the player's prose."""

import json

from gravelight.core.events import Paragraph
from gravelight.core.line_prompt import ENCLOSED, LinePrompt
from gravelight.engine.free.command import add_entries
from gravelight.engine.free.registry import commands_of
from gravelight.engine.run import Run


def offer(run: Run) -> str | None:
    """Ask for a line, and act on it."""
    run.system.before_prompt(run)
    line, _, enclosed = run.ask(lambda: LinePrompt("")).partition(ENCLOSED)
    if enclosed:
        add_entries(run, json.loads(enclosed))
    word, _, rest = line.partition(" ")
    if command := commands_of(run.system).get(word):  # type: ignore[arg-type]
        command.perform(run, rest)
    elif line:
        run.tell(Paragraph(line))
    return None
