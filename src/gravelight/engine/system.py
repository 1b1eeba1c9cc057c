"""The base class of a rule system: all that the engine asks of one, with defaults."""

# ruff: noqa: B027 (a hook that does nothing is a default, and not abstract)

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from gravelight.core.events import Check, Document
from gravelight.core.prompts import Option
from gravelight.core.retelling.phrasebook import Words
from gravelight.core.views import Board, Gauge, Reference, Section, Sheet, Status
from gravelight.engine.careers import Careers
from gravelight.engine.member import Member
from gravelight.engine.run import Run
from gravelight.engine.system_data import Starter, SystemData
from gravelight.engine.tutor import Tutor
from gravelight.story.adventure import Adventure
from gravelight.story.validation.steps import Step
from gravelight.story.vocabulary import Vocabulary

__all__ = ["Careers", "Member", "Starter", "System"]


class System(ABC):
    """A rule system. Set the attributes, write the abstract methods, and override what differs.

    The `gravelight.systems` entry point names an instance. Any object with the same members will
    do, and it needs no `data`, which only the defaults here read.
    """

    title: str
    data: SystemData
    careers: Careers
    tutor: Tutor
    vocabulary: Vocabulary  # its own words; the engine adds the common ones
    world_type: type[Any]  # its part of the state: a frozen dataclass, saved field by field
    primer: Section  # the rules in a few lines, for the help page
    routines: Mapping[str, Sequence[Step]] = MappingProxyType({})  # by an interlude's option id
    pronouns: Mapping[str, str] = MappingProxyType({})  # of its ready-made characters, by name

    # For authors.

    def glossaries(self) -> Iterable[str]:
        """Return what its words mean, as TOML like that in authoring/schema/glossaries/."""
        return [self.data.text("glossary.toml")]

    def starter(self) -> Starter:
        """Return the files that `gravelight new` copies."""
        return self.data.starter()

    # The party.

    @abstractmethod
    def ready_made(self, adventure: Adventure, /) -> Mapping[str, Member]:
        """Return the characters that a player may pick for the adventure, by id."""

    @abstractmethod
    def character(self, id: str, table: Any, /) -> Member:
        """Build a character from a `vocabulary.tables["characters"]` or a `careers.table`."""

    def begin(self, party: Sequence[Any]) -> Any:
        """Return the world as play starts."""
        return self.world_type(party=tuple(party))

    def members(self, world: Any) -> Sequence[Member]:
        """Return the party in the world, the dead too."""
        party: Sequence[Member] = world.party
        return party

    def on_joining(self, run: Run, companion: Any, /) -> Member:
        """Return a companion as they come into the party, for the first time or again."""
        unchanged: Member = companion
        return unchanged

    def on_leaving(self, run: Run, companion: Any, /) -> Member:
        """Return a companion as they are kept while away, when no time passes for them."""
        unchanged: Member = companion
        return unchanged

    # During play.

    def pass_time(self, run: Run, seconds: int, /) -> None:
        """Apply what time does to the world. The clock moves on by `seconds` afterwards."""

    def before_prompt(self, run: Run, /) -> None:
        """Update the world before each story prompt."""

    def after_choice(self, run: Run, /) -> None:
        """Update the world after the player takes one of the author's choices."""

    def interludes(self, run: Run, /) -> Iterable[Option]:
        """Offer what the party can do at a story prompt besides the author's choices."""
        return ()

    def at_will(self, run: Run, /) -> Iterable[Option]:
        """Offer what the party can do at a story prompt if the player asks. Ids name `routines`."""
        return ()

    def at_ease(self, run: Run, /) -> bool:
        """Say whether `before_prompt`, `after_choice` and `interludes` can all be skipped.

        It is only for speed. Away from safe nodes, a true answer stands until the world changes.
        """
        return False

    def finish(self, run: Run, /) -> None:
        """Give out awards, once the game has reached an ending."""

    # What the drivers draw.

    def words(self) -> Words:
        """Return its wordings for the story view, as in engine/data/words.toml."""
        return {}

    @abstractmethod
    def gauges(self, member: Any, /) -> Sequence[Gauge]:
        """Return the numbers that measure a character's health."""

    @abstractmethod
    def statuses(self, run: Run, /) -> Iterable[Status]:
        """Return each of the party at a glance."""

    @abstractmethod
    def sheet(self, character: Any, run: Run | None = None, /) -> Sheet:
        """Return a character's full sheet. There is no `run` outside an adventure."""

    @abstractmethod
    def reference(self, last: Check | None, /) -> Reference:
        """Return the system's table, with the last check's place in it."""

    def bestiary(self, run: Run, /) -> Iterable[Sheet]:
        """Return a page for each kind of foe, with only what the party has learnt of it."""
        return ()

    def papers(self, run: Run, /) -> Iterable[Document]:
        """Return the pages that the system adds to the journal."""
        return ()

    def clue(self, run: Run, id: str, /) -> Document:
        """Return the casebook's page for a clue of its own: one that its built-in `found` takes."""
        return Document(id, id, ())

    def outlook(self, run: Run, /) -> str:
        """Return a few words to show beside the clock."""
        return ""

    def board(self, run: Run, /) -> Board | None:
        """Return the fight as seen from above, if one is under way."""
        return None
