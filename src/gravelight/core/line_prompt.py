"""A prompt for a line that may be a command or the player's own prose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gravelight.core.errors import BadAnswer
from gravelight.core.prompts import Reply, TextPrompt
from gravelight.core.safe_text import printable

LONGEST_LINE = 20_000  # characters: several pages
HELP = "help"  # the id of a page that explains commands, and is no part of the story
ASIDE = "aside"  # the topic of a note to the player, which is no part of the story either
ASKED = "asked:"  # begins the topic of the oracle's answer; the rest is the question
AS_A_LINE = "as-a-line"  # the topic of a note that gives the line which a menu has made
KEEP = "keep"  # the id of the option that keeps a doubtful line as story
ENCLOSED = "\n#enclosed "  # in an answer, between the line and any data that comes with it


@dataclass(frozen=True)
class LinePrompt(TextPrompt):
    """An empty line is an answer too. `complete` returns whole lines that begin like its text."""

    draft: str = ""  # for the driver to put in the box, ready to be mended
    hint: str = ""  # for the driver to show while the box is empty
    is_urgent: bool = False  # the hint says that someone needs seeing to
    complete: Callable[[str], Sequence[str]] = field(
        default=lambda text: (), compare=False, repr=False
    )

    def accept(self, answer: str) -> Reply:
        typed, mark, enclosed = answer.partition(ENCLOSED)
        line = " ".join(printable(typed).split())
        if len(line) > LONGEST_LINE:
            raise BadAnswer(f"an entry can be at most {LONGEST_LINE:,} characters long")
        return Reply(line + mark + enclosed, line)
