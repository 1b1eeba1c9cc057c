"""What the roster keeps of the cases that were written for it, and of the creatures met."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gravelight.core.errors import GravelightError
from gravelight.core.events import EndingKind
from gravelight.core.grammar import listed
from gravelight.core.narration import ENDING_TITLES
from gravelight.core.pronouns import Pronouns
from gravelight.core.views import Section, Sheet
from gravelight.storage.library import load_again
from gravelight.story.adventure import Adventure
from gravelight.story.sources.paths import MAIN_FILE, is_file
from gravelight.story.validation.tables import Table

Era = Literal["victorian", "modern"]
_LAST_DAY = date(9000, 1, 1)  # so that there are dates left for later cases
_PREY_SAVED = "prey_befriended"  # a variable of every case
_OPEN = "No ending of this case has been banked. If you began it, its saves are under Load."


class Gear(Table):
    """A weapon that was found in a case, and brought home."""

    noun = "a piece of gear"

    name: str
    weapon: str


class Envoy(Table):
    noun = "an envoy"

    id: str
    name: str
    died: bool = False
    gear: list[Gear] = Field(default_factory=list)


class Report(Table):
    """How a case ended."""

    noun = "a report"

    ending: EndingKind
    heading: str = ""
    text: list[str] = Field(default_factory=list)
    findings: list[str] = Field(default_factory=list)
    solved: list[str] = Field(default_factory=list)  # the ids of questions
    party: list[Envoy] = Field(default_factory=list)
    flags: list[str] = Field(default_factory=list)  # the variables that were true


class Acquaintance(Table):
    noun = "a person"

    id: str
    name: str
    short_name: str
    pronouns: Annotated[str, AfterValidator(lambda text: str(Pronouns.parse(text)))]


class CaseFile(Table):
    noun = "a case file"

    id: str = ""  # of its adventure, once that is written
    title: str
    place: str
    begins: Annotated[date, Field(lt=_LAST_DAY)]
    era: Era
    setting: str
    opening: str
    plot: str
    creature: str
    dead: str = ""
    contact: Acquaintance | None = None
    prey: Acquaintance | None = None
    wordings: list[str] = Field(default_factory=list)  # of the scenes that recur
    report: Report | None = None

    @property
    def town(self) -> str:
        return self.place.rsplit(", ", 1)[0]

    @property
    def is_won(self) -> bool:
        return self.report is not None and self.report.ending == "victory"

    @property
    def friends(self) -> list[Acquaintance]:
        """The contact of a case that was won; and its prey, if they were attacked and saved."""
        if not (self.report and self.is_won):
            return []
        prey = self.prey if _PREY_SAVED in self.report.flags else None
        return list(filter(None, (self.contact, prey)))

    @property
    def status(self) -> str:
        return ENDING_TITLES[self.report.ending].lower() if self.report else "open"

    @property
    def sheet(self) -> Sheet:
        """The file as the player reads it. An open one gives nothing away."""
        about, report = dateline(self.place, self.begins), self.report
        if not report:
            return Sheet(self.id, self.title, self.status, about, _sections({"So far": [_OPEN]}))
        sent = [each.name + (" (died)" if each.died else "") for each in report.party]
        gear = [f"{each.name}: {thing.name}" for each in report.party for thing in each.gear]
        sections = {
            "Sent": [listed(sent)] if sent else [],
            "Findings": [*report.findings, *([] if self.is_won else ["It got away."])],
            "Friends made": [each.name for each in self.friends],
            "Brought home": gear,
            report.heading or "How it ended": "\n\n".join(report.text).split("\n"),
        }
        return Sheet(self.id, self.title, self.status, about, _sections(sections))


class BestiaryPage(Table):
    noun = "a page of the bestiary"

    name: str
    summary: str = ""
    about: str = ""
    topics: dict[str, list[str]] = Field(default_factory=dict)

    def with_lines_of(self, sheet: Sheet) -> "BestiaryPage":
        """Return the page with what one more game has shown."""
        topics = dict(self.topics)
        for each in sheet.sections:
            lines = (*topics.get(each.title, ()), *(line for line, _ in each.rows))
            topics[each.title] = list(dict.fromkeys(lines))
        about = max(self.about, sheet.about, key=len)
        return BestiaryPage(name=self.name, summary=sheet.summary, about=about, topics=topics)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.name, self.name, self.summary, self.about, _sections(self.topics))


def path_of(saves: Path, case_id: str) -> Path:
    return saves / "cases" / case_id / MAIN_FILE


def open_case(saves: Path, case_id: str) -> Adventure:
    """Load a case that was written for the roster. Raises GravelightError."""
    if not is_file(path := path_of(saves, case_id)):
        raise GravelightError(f"this case cannot be played again, since {path} is missing")
    return load_again(path)


def dateline(place: str, day: date) -> str:
    return f"{place} · {day.day} {day:%B %Y}"


def _sections(lines: dict[str, list[str]]) -> tuple[Section, ...]:
    return tuple(
        Section(title, tuple((each, "") for each in own), in_words=True)
        for title, own in lines.items()
        if any(own)
    )
