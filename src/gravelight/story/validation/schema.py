"""The tables of an adventure file that every rule system shares."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, PlainValidator, model_validator

from gravelight.core.events import EndingKind
from gravelight.core.matching import suggestion
from gravelight.story.clock import StartTime, parse_duration, parse_time_of_day
from gravelight.story.codes import Invalid
from gravelight.story.sources.limits import MOST_CHOICES
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.strings import strings_in
from gravelight.story.text_tags import is_one_lone_if
from gravelight.story.validation.arguments import wrong_parameters
from gravelight.story.validation.fields import (
    CharacterId,
    Condition,
    DeckId,
    Line,
    NodeId,
    OneOrMore,
    Prose,
    QuestionId,
    naming,
    one_of,
    parsed,
    reading,
)
from gravelight.story.validation.money import Money, MoneyOrVariable, Price, wording_of_a_trade
from gravelight.story.validation.questions import Inference, Question
from gravelight.story.validation.steps import LEADS_TO, Step, Steps, fingerprint, read_jump, walk
from gravelight.story.validation.tables import Problem, Table, refuse
from gravelight.story.validation.words import Words
from gravelight.story.vocabulary import Context, Vocabulary

_AT_THE_TOP = "it belongs at the top of the main file, above the first header"
_IN_A_CHOICE = "it belongs to a choice, under a [[nodes.ID.choices]] header"
DECK_KEYS = ("when", "once", "weight", "priority", "label")
_NO_WAY_OUT = Problem(
    (),
    "this node has no way out; give it 'choices', a 'goto' or an 'ending', "
    "or 'back = true' if it is visited",
    code="no-way-out",
)


class _Entry(Table):
    """A table under a header, which takes in every key down to the next header."""

    @classmethod
    def home_of(cls, key: str) -> str:
        # An author may well think that an item has an id or a title.
        return _AT_THE_TOP if key in Header.key_names() and key not in ("id", "title") else ""


class _WithSteps(_Entry):
    """A node or a choice: `do`, then `goto`. By now an inline step is at the end of `do`."""

    do: Steps = ()
    goto: Annotated[Step, reading(read_jump)] | None = None
    no_return: bool = False

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.do, self.goto) if self.goto else self.do

    @classmethod
    def near_keys(cls, context: Context) -> Iterable[str]:
        return [*super().near_keys(context), *context.vocabulary.steps]


class Choice(_WithSteps):
    noun = "a choice"

    text: Prose
    id: Line | None = None
    when: Condition | None = None
    locked: Prose | None = None
    once: bool = False
    shortcut: bool = False

    @classmethod
    def prepare(cls, raw: dict[str, Any], context: Context) -> dict[str, Any]:
        return raw if "text" in raw else wording_of_a_trade(raw, context) | raw

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in ("price", "cost"):
            return "a 'price' goes with 'buy' or 'sell'"
        if key in ("amount", "quantity"):
            return "an 'amount' goes with 'give', 'take', 'buy' or 'sell'"
        if key in ("present", "try"):
            return "it belongs to a node, above that node's first choice"
        if key == "with":
            return "it goes beside a 'visit' or a 'call'"
        if key in ("title", "again", "place", "safe", "retreat", "ending", "params", "offer"):
            return "it belongs to a node, above that node's first choice"
        return super().home_of(key)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "locked" in raw and "when" not in raw:
            message = "'locked' needs a 'when' that unlocks it"
            yield Problem(("locked",), message, at_key=True, code="missing-key")
        for key in ("text", "locked"):
            if isinstance(raw.get(key), str) and not raw[key].strip():
                yield Problem((key,), f"a choice's '{key}' cannot be empty", code="bad-value")
        if "when" not in raw and isinstance(raw.get("text"), str) and is_one_lone_if(raw["text"]):
            message = "this label is blank when its {if} fails; hide the choice with 'when'"
            yield Problem(("text",), f"{message}, or add an {{else}}", code="bad-value")


class Node(_WithSteps):
    noun = "a node"

    text: Prose
    title: Prose | None = None
    again: Prose | None = None
    place: Line | None = None
    safe: bool | None = None
    retreat: bool = True
    choices: list[Choice] = Field(default_factory=list)
    ending: Annotated[EndingKind, one_of("victory", "defeat", "other")] | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    offer: DeckId | None = None  # by now its nodes are among the choices
    deck: OneOrMore[str] = Field(default_factory=list)
    when: Condition | None = None
    once: bool = False
    weight: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    priority: int = 0
    label: Prose | None = None
    present: Any = None  # by now these two are in an [at_will] table
    answers: Any = Field(None, validation_alias="try")

    @cached_property
    def keyed_choices(self) -> dict[str, Choice]:
        """The choices by key: the id, or else the text, plus a fingerprint if two read alike."""
        names = [choice.id or " ".join(choice.text.source.split()) for choice in self.choices]
        if len(set(names)) == len(names):
            return dict(zip(names, self.choices, strict=True))
        keyed: dict[str, Choice] = {}
        uses = Counter(names)
        for name, choice in zip(names, self.choices, strict=True):
            key = name
            if uses[name] > 1 and not choice.id:
                key += f" ~{fingerprint((choice.when, choice.steps))}"
            while key in keyed:
                key += "~"
            keyed[key] = choice
        return keyed

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in ("locked", "shortcut"):
            return _IN_A_CHOICE
        return super().home_of(key)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if raw.keys() <= {"text", "title", "again", "place", "safe", "retreat"}:
            yield _NO_WAY_OUT  # even if those are faulty
        for path, message, code in wrong_parameters(raw, context):
            yield Problem(path, message, at_key=True, code=code)
        yield from _wrong_offer(raw, context)
        for key in raw.keys() & {"present", "try"}:
            message = f"'{key}' is for acting at will, and this rule system has no attempts"
            yield Problem((key,), message, at_key=True, code="unknown-key")
        if "ending" in raw and ("goto" in raw or "choices" in raw):
            message = "a node with an 'ending' cannot also have 'choices' or a 'goto'"
            yield Problem(("ending",), message, at_key=True, code="conflicting-keys")
        for key in (key for key in DECK_KEYS if key in raw and "deck" not in raw):
            message = f"a node has no key '{key}' unless it is in a 'deck'"
            if key in ("when", "once"):
                message = f"a node has no key '{key}'; {_IN_A_CHOICE}, or to a node in a 'deck'"
            yield Problem((key,), message, at_key=True, code="misplaced-key")
        ids, choices = [], raw["choices"] if type(raw.get("choices")) is list else []
        if len(choices) > MOST_CHOICES:
            message = f"a node can have at most {MOST_CHOICES:,} choices"
            yield Problem(("choices", MOST_CHOICES), message, code="too-large")
        for index, choice in enumerate(choices[:MOST_CHOICES]):
            if isinstance(choice, dict) and "id" in choice:
                if choice["id"] in ids:
                    message = f"another choice of this node has the id '{choice['id']}'"
                    yield Problem(("choices", index, "id"), message, code="duplicate-id")
                ids.append(choice["id"])

    @model_validator(mode="after")
    def _has_a_way_out(self) -> "Node":
        verbs = (effect.verb for step in walk(self.steps) for effect in step.effects())
        if self.choices or self.ending or any(verb in (*LEADS_TO, "goes back") for verb in verbs):
            return self
        raise refuse([_NO_WAY_OUT])


def _wrong_offer(node: dict[str, Any], context: Context) -> Iterator[Problem]:
    for id in context.decks.get(str(node.get("offer")), ()):
        if not context.raw("nodes", id).keys() & {"label", "title"}:
            message = f"'{id}' is in this deck, and needs a 'label' to be offered as a choice"
            yield Problem(("offer",), message, code="missing-key")


class Item(_Entry):
    noun = "an item"

    name: Line
    text: Prose | None = None
    weapon: Annotated[str, naming("weapons")] | None = None
    stack: bool = False
    price: Price | None = None
    do: Steps = ()
    when: Condition | None = None
    label: Prose | None = None

    @property
    def is_spent_in_fights(self) -> bool:
        """Whether the rules let the party use it up in a fight, with no step to take it."""
        return False

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in ("amount", "count", "quantity"):
            return "write stack = true here, and an 'amount' on the step that gives it"
        if key in ("cost", "value"):
            return "write 'price'"
        if key == "once":
            return "to have it used up, 'take' it in its own steps"
        if key in ("use", "goto", "say", "set", "add", "take", "give", "reveal", "call"):
            return 'the steps for using an item go in a list: do = [{ say = "..." }]'
        return super().home_of(key)

    @model_validator(mode="after")  # and not `cross_check`, which each system's items replace
    def _can_be_used(self) -> "Item":
        if not self.do and (keys := sorted(self.model_fields_set & {"when", "label"})):
            message = f"'{keys[0]}' is for an item that can be used; give it steps, in 'do'"
            raise refuse([Problem((keys[0],), message, at_key=True, code="missing-key")])
        if self.label and not self.label.source.strip():
            message = "an item's 'label' cannot be empty"
            raise refuse([Problem(("label",), message, code="bad-value")])
        return self


class Handout(_Entry):
    noun = "a handout"

    title: Line
    text: Prose
    once: bool = False
    where: Prose | None = None
    background: bool = False


class Lead(_Entry):
    noun = "a lead"

    text: Prose
    when: Condition | None = None
    done: Condition | None = None
    hints: OneOrMore[Prose] = Field(default_factory=list)
    question: QuestionId | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if isinstance(raw.get("text"), str) and not raw["text"].strip():
            yield Problem(("text",), "a lead's 'text' cannot be empty", code="bad-value")


def place_key(name: str) -> str:
    """Return the form in which the names of places are compared."""
    return " ".join(name.casefold().split())


class Floor(_Entry):
    noun = "a floor"

    name: Annotated[Line, Field(min_length=1)]
    level: int = 0
    places: OneOrMore[Line] = Field(default_factory=list)
    plan: list[list[Line]] = Field(default_factory=list)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw.keys() & {"places", "plan"}:
            yield Problem((), "a floor needs 'places' or a 'plan'", code="missing-key")
        if Floor not in context.compiled:
            context.compiled[Floor] = _survey_of_places(context)
        known, homes = context.compiled[Floor]
        for path, name in _places_on(raw):
            if place_key(name) not in known:
                message = f"no node has the place '{name}'{suggestion(name, known.values())}"
                yield Problem(path, message, code="unknown-name")
            elif homes.get(place_key(name), (id(raw), path)) != (id(raw), path):
                yield Problem(path, f"'{name}' is already on a floor", code="duplicate-id")


def _survey_of_places(context: Context) -> tuple[dict[str, str], dict[str, tuple[int, KeyPath]]]:
    """Return the nodes' places, and where on which floor each is first listed."""
    written = (context.raw("nodes", id).get("place") for id in context.written["nodes"])
    homes: dict[str, tuple[int, KeyPath]] = {}
    for floor in context.written["floors"].values():
        for path, name in _places_on(floor):
            homes.setdefault(place_key(name), (id(floor), path))
    return {place_key(name): name for name in written if isinstance(name, str)}, homes


def _places_on(floor: Any) -> Iterator[tuple[KeyPath, str]]:
    for path, name in strings_in(floor):
        if path[:1] in (("places",), ("plan",)) and name.strip():
            yield path, name


class Routine(_Entry):
    noun = "a routine"

    do: Steps
    params: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for path, message, code in wrong_parameters(raw, context):
            yield Problem(path, message, at_key=True, code=code)


def _interval(text: str) -> int:
    if not (seconds := parse_duration(text)):
        raise Invalid("bad-value", "'every' must be longer than no time at all")
    return seconds


class Trigger(_Entry):
    noun = "a trigger"

    do: Steps
    when: Condition | None = None
    at: Annotated[int, parsed(parse_time_of_day)] | None = None
    every: Annotated[int, parsed(_interval)] | None = None
    once: bool | None = None

    @property
    def repeats(self) -> bool:
        return self.every is not None if self.once is None else not self.once

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw.keys() & {"when", "at", "every"}:
            yield Problem((), "a trigger needs 'when', 'at' or 'every'", code="missing-key")


def _read_clock(raw: Any, context: Context) -> StartTime:
    return StartTime.parse(raw, context.vocabulary.calendar)


class Header(Table):
    """The keys at the top of the main file."""

    noun = "an adventure"

    format: int
    id: Annotated[Line, Field(min_length=1)]
    title: Annotated[Line, Field(min_length=1)]
    system: str
    start: NodeId
    author: Line = ""
    summary: Line = ""
    version: Annotated[str, PlainValidator(str)] = ""
    content_notes: OneOrMore[Line] = Field(default_factory=list)
    party_size: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None
    party: list[CharacterId] = Field(default_factory=list)
    include: OneOrMore[str] = Field(default_factory=list)
    clock: Annotated[StartTime, reading(_read_clock)] = StartTime()
    lost: NodeId | None = None
    refuge: NodeId | None = None
    shows_night: bool = True
    money: MoneyOrVariable | None = None
    still_fits: OneOrMore[Line] = Field(default_factory=list)

    @classmethod
    def prepare(cls, raw: dict[str, Any], context: Context) -> dict[str, Any]:
        if (money := raw.get("money")) is not None:  # for the shops, which are read after this
            context.compiled[Money] = money.get("variable") if isinstance(money, dict) else money
        return {key: value for key, value in raw.items() if key not in sections(context.vocabulary)}

    @classmethod
    def near_keys(cls, context: Context) -> Iterable[str]:
        return [*cls.key_names(), *sections(context.vocabulary)]

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for key in ("id", "title", "start"):
            if key not in raw and isinstance(raw.get("vars"), dict) and key in raw["vars"]:
                message = f"under [vars], '{key}' is a variable; {_AT_THE_TOP}"
                yield Problem(("vars", key), message, at_key=True, code="misplaced-key")
        fewest, most = context.vocabulary.party_size
        match raw.get("party_size"):
            case [int(low), int(high)] if fewest <= low <= high <= most:
                fewest, most = low, high
            case [int(), int()]:
                message = f"'party_size' is [fewest, most], both from {fewest} to {most}"
                yield Problem(("party_size",), message, code="bad-value")
        party = raw.get("party")
        if party and isinstance(party, list):
            ids = [context.names["characters"].find(str(name)) or str(name) for name in party]
            if len(set(ids)) < len(ids):
                message = "'party' names the same character twice"
                yield Problem(("party",), message, code="bad-value")
            if not fewest <= len(party) <= most:
                message = f"'party' must have from {fewest} to {most} characters"
                yield Problem(("party",), message, code="bad-value")


TABLES: dict[str, type[Table]] = {
    "nodes": Node,
    "items": Item,
    "handouts": Handout,
    "leads": Lead,
    "floors": Floor,
    "routines": Routine,
    "triggers": Trigger,
    "words": Words,
    "questions": Question,
    "inferences": Inference,
}


def sections(vocabulary: Vocabulary) -> list[str]:
    """Return the keys that any of an adventure's files may hold."""
    return ["vars", *TABLES, *vocabulary.tables]
