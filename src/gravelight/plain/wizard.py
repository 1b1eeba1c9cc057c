"""Making a character, banking an ending and the time between cases, line by line."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from gravelight.core.error_context import blamed_on
from gravelight.core.errors import GravelightError
from gravelight.core.events import Event
from gravelight.core.narration import sheet_lines, transcribe
from gravelight.core.prompts import Prompt, TextPrompt
from gravelight.core.views import Sheet
from gravelight.engine.party import creation
from gravelight.engine.registry import find_system
from gravelight.engine.wizard import dice_apart
from gravelight.plain import pages
from gravelight.plain.console import Console, by_key, folded
from gravelight.play import banking
from gravelight.play.drafts import Draft
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import Character
from gravelight.storage.roster import ChangedMeanwhile

_HELP = "(/sheet shows the sheet, /undo takes an answer back, and /quit leaves with nothing kept.)"


def ask_until_done(console: Console, draft: Draft) -> bool:
    """Ask its questions. Return whether the player saw it through."""
    wizard = draft.wizard
    told: list[str] = []  # the prospects, which are said again only when they change

    def tell(events: Sequence[Event], before: Sheet | None) -> None:
        changes = "; ".join(dict.fromkeys(_changes(before, wizard.sheet)))
        console.show([transcribe(events), *([f"  ({changes})"] if changes else [])])
        if wizard.prompt and not console.is_a_script:
            console.show(each for each in wizard.prospects if each not in told)
            told[:] = wizard.prospects
        console.show(pages.prompt_lines(wizard.prompt) if wizard.prompt else ())

    def obey(line: str, prompt: Prompt) -> None:
        before = wizard.sheet
        if folded(line) == "/undo":
            wizard.take_back()
            keep()
            tell((), before)
        elif folded(line) == "/sheet" and before:
            console.show(sheet_lines(before))
        elif folded(line).startswith("/") or console.asks_for_help(line, prompt):
            console.show([_HELP])
        elif line or isinstance(prompt, TextPrompt):
            events = wizard.answer(by_key(prompt, line))
            keep()
            tell(events, before)

    def keep() -> None:
        """Save the draft, unless this is a script, which must not change the library's menu."""
        try:
            if not console.is_a_script:
                draft.keep()
        except GravelightError as error:
            console.show([f"Not saved so far: {error}"])

    keep()
    console.show([wizard.title, _HELP])
    with blamed_on(wizard):
        tell(wizard.page, None)
    while prompt := wizard.prompt:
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
            console.report_internal_error(error, wizard)
    return True


def _changes(before: Sheet | None, after: Sheet | None) -> Iterator[str]:
    """Yield the figures that are new, if it is the same kind of sheet."""
    if before and after and before.sections[0].title == after.sections[0].title:
        old = {(section.title, row) for section in before.sections for row in section.rows}
        for section in after.sections:
            new = (row for row in section.rows if row[1] and (section.title, row) not in old)
            yield from (f"{label}: {value}" for label, value in new)


def bank(console: Console, playthrough: Playthrough) -> bool:
    """Return whether it was banked."""
    roster = console.saves.roster
    try:
        survivors = banking.bank(roster, playthrough)
    except ChangedMeanwhile as change:
        if not console.agrees(f"{change}\nBank it all the same?"):
            console.show(["The roster is as it was."])
            return False
        survivors = banking.bank(roster, playthrough, regardless=True)
    with suppress(GravelightError):
        console.saves.autosave(playthrough)  # so that it is the case's latest save
    console.show([banking.news_of(playthrough)])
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
    wizard = creation(find_system(system), dice_apart(None), taken, at_random=at_random)
    return see_through(
        console, Draft.of_new_characters(console.saves.folder, system, wizard, taken)
    )


def see_through(console: Console, draft: Draft) -> list[Character]:
    """Ask what is left to ask, and keep the result. Return those who are new on the roster."""
    if draft.wizard.prompt and not ask_until_done(console, draft):
        return []
    made = draft.finish(console.saves.roster)
    console.show(f"{each.member.name} is on the roster." for each in made)
    return made
