"""What the engine asks of a rule system."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gravelight.core.events import Check, Document
from gravelight.core.prompts import Option
from gravelight.core.views import Board, Gauge, Reference, Section, Sheet, Status
from gravelight.story.adventure import Adventure
from gravelight.story.steps import Step
from gravelight.story.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gravelight.engine.run import Run


class Member(Protocol):
    """One of the party, as far as the engine needs to know them."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def alive(self) -> bool: ...
    @property
    def standing(self) -> bool:
        """Alive and awake, though perhaps elsewhere."""

    @property
    def present(self) -> bool:
        """Standing, here, and their own master."""

    @property
    def able(self) -> bool:
        """Present, and fit to act."""


class Starter(NamedTuple):
    """The text of the files that an author's first adventure is copied from."""

    adventure: str
    flow: str


class System(Protocol):
    title: str
    vocabulary: Vocabulary  # its own words; the engine adds the common ones
    world_type: type[Any]  # a frozen dataclass, which saves hold field by field
    routines: Mapping[str, Sequence[Step]]  # what each of its interludes does, by option id
    primer: Section  # the rules in a few lines, for the help page

    def glossaries(self) -> Iterable[str]:
        """What its own words mean: TOML in the form of authoring/schema/glossary.toml."""

    def starter(self) -> Starter: ...

    def ready_made(self, adventure: Adventure) -> Mapping[str, Member]: ...

    def character(self, id: str, table: Any) -> Member:
        """From a table of the kind in `vocabulary.tables["characters"]`."""

    def begin(self, party: Sequence[Any]) -> Any:
        """The world as play starts."""

    def members(self, world: Any) -> Sequence[Member]: ...

    def gauges(self, member: Any) -> Sequence[Gauge]: ...

    def pass_time(self, run: "Run", seconds: int) -> None:
        """Called before the clock moves on by `seconds`."""

    def at_ease(self, run: "Run") -> bool:
        """True if the next three would do and offer nothing at any node, and so can be skipped."""

    def before_prompt(self, run: "Run") -> None: ...

    def after_choice(self, run: "Run") -> None: ...

    def interludes(self, run: "Run") -> Iterable[Option]:
        """What the party can do at a story prompt besides the author's choices."""

    def finish(self, run: "Run") -> None: ...

    def statuses(self, run: "Run") -> Sequence[Status]: ...

    def sheet(self, character: Any, run: "Run | None" = None) -> Sheet: ...

    def bestiary(self, run: "Run") -> Sequence[Sheet]:
        """A page for each kind of foe, with only what the party has learnt of it."""

    def papers(self, run: "Run") -> Sequence[Document]:
        """What it has to add to the journal."""

    def outlook(self, run: "Run") -> str:
        """A few words to show beside the clock."""

    def reference(self, last: Check | None) -> Reference: ...

    def board(self, run: "Run") -> Board | None: ...
