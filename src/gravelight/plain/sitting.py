"""Making a character, banking an ending and the time between cases, line by line."""

from collections.abc import Collection, Iterator, Sequence

from gravelight.core.blame import blamed_on
from gravelight.core.errors import GravelightError
from gravelight.core.events import Event
from gravelight.core.narration import sheet_lines, transcribe
from gravelight.core.prompts import Prompt, TextPrompt
from gravelight.core.views import Sheet
from gravelight.engine.party import creation
from gravelight.engine.registry import find_system
from gravelight.engine.sitting import dice_apart
from gravelight.plain import pages
from gravelight.plain.console import Console, by_key, folded
from gravelight.storage.characters import Character
from gravelight.storage.drafts import Draft
from gravelight.storage.playthrough import Playthrough
from gravelight.storage.roster import ChangedMeanwhile, news_of

_HELP = "(/sheet shows the sheet, /undo takes an answer back, and /quit leaves with nothing kept.)"


def attend(console: Console, draft: Draft) -> bool:
    """Ask its questions. Return whether the player saw it through."""
    sitting = draft.sitting

    def tell(events: Sequence[Event], before: Sheet | None) -> None:
        changes = "; ".join(dict.fromkeys(_changes(before, sitting.sheet)))
        console.show([transcribe(events), *[f"  ({changes})"] * bool(changes)])
        console.show(pages.prompt_lines(sitting.prompt) if sitting.prompt else ())

    def obey(line: str, prompt: Prompt) -> None:
        before = sitting.sheet
        if folded(line) == "/undo":
            sitting.take_back()
            keep()
            tell((), before)
        elif folded(line) == "/sheet" and before:
            console.show(sheet_lines(before))
        elif folded(line).startswith("/") or console.asks_for_help(line, prompt):
            console.show([_HELP])
        elif line or isinstance(prompt, TextPrompt):
            events = sitting.answer(by_key(prompt, line))
            keep()
            tell(events, before)

    def keep() -> None:
        """A script can be run again, and must not change what the library offers next."""
        try:
            if not console.is_a_script:
                draft.keep()
        except GravelightError as error:
            console.show([f"Not saved so far: {error}"])

    keep()
    console.show([sitting.title, _HELP])
    with blamed_on(sitting):
        tell(sitting.page, None)
    while prompt := sitting.prompt:
        line = console.read()
        if line is None and draft.path.exists():
            console.show(["Left unfinished; the library offers to go on with it."])
            return False
        if line is None or folded(line) in ("/quit", "/q"):
            draft.discard()
            console.show(["Left unfinished; nothing of it is kept."])
            return False
        try:
            obey(line, prompt)
        except GravelightError as error:
            console.show([str(error)])
        except Exception as error:
            console.own_up(error, sitting)
    return True


def _changes(before: Sheet | None, after: Sheet | None) -> Iterator[str]:
    """The figures that are new, while it is the same kind of sheet."""
    if before and after and before.sections[0].title == after.sections[0].title:
        old = {(section.title, row) for section in before.sections for row in section.rows}
        for section in after.sections:
            new = (row for row in section.rows if row[1] and (section.title, row) not in old)
            yield from (f"{label}: {value}" for label, value in new)


def bank(console: Console, playthrough: Playthrough) -> bool:
    """Return whether it was banked."""
    roster = console.saves.roster
    try:
        survivors = roster.bank(playthrough)
    except ChangedMeanwhile as change:
        if not console.agrees(f"{change}\nBank it all the same?"):
            console.show(["The roster is as it was."])
            return False
        survivors = roster.bank(playthrough, regardless=True)
    console.show([news_of(playthrough)])
    if survivors:
        train(console, survivors)
    return True


def train(console: Console, party: Sequence[Character]) -> None:
    see_through(console, Draft.between_cases(console.saves.folder, party, dice_apart(None)))


def create(
    console: Console, system: str, taken: Collection[str], at_random: bool
) -> list[Character]:
    """Make a character, and put them on the roster."""
    taken = (*taken, *console.saves.roster.read().living)
    sitting = creation(find_system(system), dice_apart(None), taken, at_random=at_random)
    return see_through(
        console, Draft.of_new_characters(console.saves.folder, system, sitting, taken)
    )


def see_through(console: Console, draft: Draft) -> list[Character]:
    """Ask what is left to ask, and keep the result. Return those who are new on the roster."""
    if draft.sitting.prompt and not attend(console, draft):
        return []
    made = draft.finish(console.saves.roster)
    console.show(f"{each.member.name} is on the roster." for each in made)
    return made
