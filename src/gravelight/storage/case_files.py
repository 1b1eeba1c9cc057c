"""What the roster keeps of each case that was written for it."""

from datetime import date

from gravelight.story.validation.tables import Table


class CaseFile(Table):
    noun = "a case file"

    id: str  # of its adventure
    title: str
    place: str
    begins: date
    era: str
    setting: str
    opening: str
    plot: str
    creature: str


def dateline(place: str, day: date) -> str:
    return f"{place} · {day.day} {day:%B %Y}"
