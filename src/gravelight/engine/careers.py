"""What the engine asks of a rule system about characters outside any adventure."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Protocol

from gravelight.core.narration import ENDING_TITLES
from gravelight.core.referee import Referee
from gravelight.core.views import Sheet
from gravelight.engine.member import Member
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure


class WizardContext(Referee):
    """The referee for making and training characters. It can also show a character sheet."""

    sheet: Sheet | None = None
    prospects: Sequence[str] = ()  # what training has in store next, a sentence for each character


class Careers(Protocol):
    """Makes, records and trains characters, who are then tied to no game's clock.

    A class that inherits from this one has a default for `enter`.
    """

    table: type[Any]  # a character with all that has befallen them, for `System.character`

    def write(self, member: Any, /) -> dict[str, Any]:
        """Return the character as plain data that `table` can read."""

    def objections(self, member: Any, /) -> Sequence[str]:
        """List what the rules would not allow in a player's character."""

    def create(
        self, context: WizardContext, /, taken: Collection[str], *, at_random: bool = False
    ) -> Member:
        """Make a character whose id is not `taken`. At random, it asks nothing."""

    def enter(self, member: Any, adventure: Adventure) -> Member:
        """Return the character as they are when the adventure begins."""
        unchanged: Member = member
        return unchanged

    def leave(self, run: Run) -> Sequence[Member]:
        """Return the party as it comes home from an ending, the dead too."""

    def between_cases(self, context: WizardContext, party: Sequence[Any], /) -> Sequence[Member]:
        """Play recovery and advancement. Return everyone, though not all may be alive."""


def next_purchase(who: str, held: int, unit: str, prices: Iterable[tuple[str, int]]) -> str:
    """Name the dearest thing that so many points will buy, and the cheapest that they will not."""
    prices = list(prices)
    now = max((each for each in prices if each[1] <= held), key=itemgetter(1), default=None)
    later = min((each for each in prices if each[1] > held), key=itemgetter(1), default=None)
    sentences = [f"{who} can buy {now[0]} for {now[1]:,} {unit}."] if now else []
    if later:
        what, price = later
        lead = (
            f"Next: {what}, for {price:,}"
            if now
            else f"Next for {who}: {what}, for {price:,} {unit}"
        )
        sentences.append(f"{lead} ({price - held:,} to go).")
    return " ".join(sentences) or f"{who} has nothing more to buy for now."


def case_title(run: Run) -> str:
    """Return the adventure's title and how it ended, for a character's list of past cases."""
    title, ending = run.adventure.header.title, run.state.ending or "other"
    return title if ending == "other" else f"{title} ({ENDING_TITLES[ending].lower()})"


def without_blanks(table: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the keys whose values are empty, zero or false, to keep a character's file short."""
    return {key: value for key, value in table.items() if value}
