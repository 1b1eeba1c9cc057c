"""The keys of what a case is made from: a setting, a plot, and the lore that all cases share."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from gravelight.storage.case_files import Era
from gravelight.story.validation.tables import Table

PlaceKind = Literal["lodging", "archive", "burial", "water", "infirmary", "shop", "meeting"]
PLACE_KINDS: tuple[PlaceKind, ...] = get_args(PlaceKind)
Words = Annotated[str, Field(min_length=1)]

CANDIDATES = 4  # suspects, lairs and means in each case
CIRCLES = 2  # in each case


class Telling(Table):
    """A clue, as one written scene. It is found `at` a place, or told `by` a person."""

    noun = "a clue"

    title: Words
    text: Words
    label: str = ""
    at: str = ""
    by: str = ""
    skills: list[str] = Field(default_factory=list)


class NarrowingClue(Telling):
    """A clue that leaves only the candidates that it `fits`."""

    fits: list[str]
    because: Words
    key: Telling | None = None  # a second clue, without which this one means nothing


class Named(Table):
    noun = "a person"

    name: Words
    short_name: Words
    pronouns: Literal["she", "he"]
    about: Words


class Secret(Telling):
    """What makes a suspect look guilty of the wrong thing."""

    ask: Words
    admits: Words
    because: Words


class Alibi(Telling):
    """What a suspect `says` of Thursday night. If that is true, a check finds its `text`."""

    says: Words
    if_false: Words
    because: Words
    stands_by: Words
    owns_up: Words
    brazens: Words


class Person(Named):
    """One of the town. Only those with a `secret` can be suspected, or come to harm."""

    place: str
    here: Words
    meet: Words
    later: Words
    shrug: Words
    feels: Words
    secret: Secret | None = None
    alibi: Alibi | None = None
    named: str = ""
    denies: str = ""
    accused: str = ""
    breaks: str = ""
    shaken: str = ""
    gone: str = ""


class Thing(Table):
    noun = "a thing to look at"

    look: Words
    words: Words
    text: Words


class Place(Table):
    noun = "a place"

    name: Words
    text: Words
    again: Words
    last_day: Words = "You look about you again."
    nothing: Words
    things: list[Thing] = Field(default_factory=list)


class Square(Table):
    """Where the party stands between one place and the next."""

    noun = "the square"

    name: Words
    text: Words
    again: Words
    last_day: Words = "It must be tonight."
    dusks: Annotated[list[Words], Field(min_length=3, max_length=3)]
    mornings: Annotated[list[Words], Field(min_length=2, max_length=2)]


class Opening(Table):
    noun = "an opening"

    title: Words
    summary: Words
    dead: Named
    briefing: Words
    arrival: Words
    circles: list[str] = Field(default_factory=list)  # to draw from; if empty, all


class Oddity(Table):
    """A sign with an innocent cause."""

    noun = "an oddity"

    sign: str
    seems: Telling
    explained: Telling
    because: Words


class Circle(Table):
    """Something that the culprit did, and three people who could have, or who could not."""

    noun = "a circle"

    trace: Telling
    names: Telling
    clears: bool = False
    because: Words


class Lair(Table):
    noun = "a lair"

    name: Words
    about: Words
    approach: Words
    outside: Words
    inside: Words
    empty: Words


class Maps(Table):
    noun = "the maps"

    yard: Words
    lair: Words


class LocalWords(Table):
    """What a plot calls things in this place and time."""

    noun = "the words"

    town: Words
    lamp: Words
    police: Words
    doctor: Words
    clergy: Words
    message: Words
    transport: Words
    drink: Words
    beast: Words
    coin: Words


class Setting(Table):
    noun = "a setting"

    format: int
    era: Era
    country: Words
    months: Annotated[list[Annotated[int, Field(ge=1, le=12)]], Field(min_length=1)]
    has: list[str] = Field(default_factory=list)
    content_notes: str = ""  # beyond those of every case
    contact: str
    words: LocalWords
    square: Square
    openings: Annotated[dict[str, Opening], Field(min_length=1)]
    places: dict[str, Place]
    people: dict[str, Person]
    signs: dict[str, Telling] = Field(default_factory=dict)
    oddities: dict[str, Oddity] = Field(default_factory=dict)
    circles: Annotated[dict[str, Circle], Field(min_length=CIRCLES)]
    lairs: Annotated[dict[str, Lair], Field(min_length=CANDIDATES, max_length=CANDIDATES)]
    lair_clues: dict[str, NarrowingClue]
    maps: Maps

    @property
    def suspects(self) -> list[str]:
        return [id for id, person in self.people.items() if person.secret]


class PlotSign(Telling):
    """A sign in a plot's own words. With no `at` or `by`, one of its scenes reveals it."""

    sign: str


class Plot(Table):
    """Its other tables are an adventure's, and are checked as part of each case."""

    noun = "a plot"

    format: int
    creature: str
    needs: list[str] = Field(default_factory=list)
    eras: list[Era] = Field(default_factory=lambda: list(get_args(Era)))
    shaken: str = ""  # in place of the prey's own line, if they are not frightened
    question: Words
    means: Annotated[dict[str, Words], Field(min_length=CANDIDATES, max_length=CANDIDATES)]
    means_clues: dict[str, NarrowingClue]
    signs: dict[str, PlotSign] = Field(default_factory=dict)

    def fits(self, setting: Setting) -> bool:
        return setting.era in self.eras and set(self.needs) <= set(setting.has)


class Sign(Table):
    noun = "a sign"

    does: Words
    tellings: list[Telling]


class Creature(Table):
    noun = "a creature"

    name: Words
    signs: list[str]
    about: list[Words]
    mistaken: list[Words]


class Lore(Table):
    noun = "the lore"

    first_year: dict[Era, int]
    skills: dict[Literal["told", "read", "seen"], list[str]]
    signs: dict[str, Sign]
    creatures: dict[str, Creature]


def tellings_in(table: object, *path: str) -> Iterator[tuple[tuple[str, ...], Telling]]:
    """Yield every clue within a setting or a plot, with the keys that lead to it."""
    if isinstance(table, Telling):
        yield path, table
    if isinstance(table, Table | dict):
        children: Iterable[tuple[str, Any]] = table.items() if isinstance(table, dict) else table
        for key, child in children:
            yield from tellings_in(child, *path, key)


def loosely_ruled_out(wrong: Collection[str], fits: Iterable[Collection[str]]) -> list[str]:
    """List the wrong candidates that fewer than two clues rule out, given what each clue fits."""
    clues = list(fits)
    return [each for each in wrong if sum(each not in clue for clue in clues) < 2]
