"""The [at_will.ID] table: who is present, and what the party finds by acting at will."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion
from gravelight.story.codes import Invalid
from gravelight.story.expansion.answers import SECTION, STEP_KEYS
from gravelight.story.validation.fields import (
    Condition,
    Line,
    NodeId,
    Number,
    OneOrMore,
    Prose,
    naming,
    quoted,
    reading,
)
from gravelight.story.validation.schema import place_key
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.validation.text import Text
from gravelight.story.vocabulary import Context, LooseNames

ALL = "all"  # stands for every attempt, to forbid them
OTHER = "other"  # an act of the author's own
ANY_TOPIC = "*"  # as an answer's `about`
_HEADINGS = ("label", "look", "ask_for")  # an act of the author's own has one of these


@dataclass(frozen=True)
class AttemptKind:
    """Something that a rule system lets the party try anywhere."""

    can_fail: bool = True
    is_to_someone: bool = False  # who is present
    about: tuple[str, ...] = ()  # the kinds of name that it can be about
    again: int | None = None  # seconds before it can be tried again; with none, never
    is_local: bool = True  # it can be tried afresh in another place


class AttemptNames(LooseNames):
    """A system's attempts, and the kinds of name that `present` takes."""

    def __init__(self, kinds: Mapping[str, AttemptKind], people: Sequence[str]) -> None:
        common = AttemptKind(can_fail=False, again=0)
        self.kinds, self.people = {**kinds, ALL: common, OTHER: common}, people
        super().__init__("attempt", self.kinds)

    def plus(self, ids: Iterable[str]) -> "AttemptNames":
        return AttemptNames(self.kinds, self.people)


def attempt_names(context: Context) -> AttemptNames:
    names = context.names["attempts"]
    assert isinstance(names, AttemptNames)
    return names


def _one_among(kinds: Sequence[str], name: str, context: Context) -> str:
    for kind in kinds:
        if found := context.names[kind].use(name):
            return found
    noun = listed([context.names[kind].kind.replace("people", "person") for kind in kinds], "or")
    hint = suggestion(name, [id for kind in kinds for id in context.names[kind].ids])
    raise Invalid("unknown-name", f"there is no {noun} '{name}'{hint}")


def _read_person(raw: Any, context: Context) -> str:
    return _one_among(attempt_names(context).people, quoted(raw), context)


def _keep_attempt(id: str, info: ValidationInfo) -> str:
    """Keep a key of `try` for the answers under it, which are read next."""
    context: Any = info.context
    context.compiled[_keep_attempt] = id
    return id


def _read_topic(raw: Any, context: Context) -> str:
    """Resolve a name of a kind that suits the attempt. `AtWill.cross_check` reports any other."""
    attempt = attempt_names(context).kinds.get(context.compiled.get(_keep_attempt, ""))
    found = (context.names[kind].use(quoted(raw)) for kind in (attempt.about if attempt else ()))
    return next(filter(None, found), quoted(raw))


def _read_anything(raw: Any, context: Context) -> str:
    """Resolve the name of a person, or of anything that an attempt can be about."""
    names = attempt_names(context)
    topics = (each for kind in names.kinds.values() for each in kind.about)
    return _one_among([*dict.fromkeys((*names.people, *topics))], quoted(raw), context)


def _read_place(raw: Any, context: Context) -> str:
    if _read_place not in context.compiled:
        written = (context.raw("nodes", id).get("place") for id in context.written["nodes"])
        context.compiled[_read_place] = {place_key(e): e for e in written if isinstance(e, str)}
    known = context.compiled[_read_place]
    if place_key(quoted(raw)) not in known:
        message = f"no node has the place '{raw}'{suggestion(raw, known.values())}"
        raise Invalid("unknown-name", message)
    return place_key(raw)


class Presence(Table):
    noun = "an entry of 'present'"

    who: Annotated[str, reading(_read_person)]
    when: Condition | None = None


def _read_presence(raw: Any, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    """A bare id is read where it stands, so that the index of names can find it."""
    if isinstance(raw, str) and info.context:
        info.context.recorder.field = info.field_name
        return Presence.model_construct(who=_read_person(raw, info.context))
    return read(raw)


class Answer(Table):
    """By now, `success`, `failure` and `do` each name the routine that holds their steps."""

    noun = "an answer"

    to: Annotated[str, reading(_read_person)] = ""
    about: Annotated[str, reading(_read_topic)] = ""
    when: Condition | None = None
    once: bool = False
    modifier: Number | None = None
    success: str = ""
    failure: str = ""
    do: str = ""
    forbid: Prose | None = None
    label: Prose | None = None
    look: Prose | None = None
    ask_for: Prose | None = None
    words: Line = ""

    @property
    def heading(self) -> tuple[str, Text]:
        """For an act of the author's own: which kind it is, and its wording."""
        return next((key, text) for key in _HEADINGS if (text := getattr(self, key)))

    @property
    def routines(self) -> list[str]:
        return [each for each in (self.success, self.failure, self.do) if each]

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in ("say", "text", "set", "add", "give", "reveal", "goto", "on"):
            return "its words or steps go in 'success' or 'failure': success = [{ say = \"...\" }]"
        return ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        rolled = ("success", "failure", "modifier")
        for key, others in (("forbid", (*rolled, "do", "once")), ("do", rolled)):
            for other in (each for each in others if key in raw and each in raw):
                message = f"an answer with '{key}' cannot also have '{other}'"
                yield Problem((other,), message, at_key=True, code="conflicting-keys")
        if raw.get("once") and not raw.keys() & {"success", "do", "forbid"}:
            yield Problem(("once",), "'once' needs 'success' or 'do'", True, code="missing-key")
        for key in ("forbid", "words", *_HEADINGS):
            if isinstance(raw.get(key), str) and not raw[key].strip():
                yield Problem((key,), f"'{key}' cannot be empty", code="bad-value")


_Attempt = Annotated[str, naming("attempts"), AfterValidator(_keep_attempt)]


class AtWill(Table):
    """It holds at its `nodes` and in its `place`; with neither, everywhere."""

    noun = "an [at_will] table"

    nodes: OneOrMore[NodeId] = Field(default_factory=list)
    place: OneOrMore[Annotated[str, reading(_read_place)]] = Field(default_factory=list)
    when: Condition | None = None
    present: OneOrMore[Annotated[Presence, WrapValidator(_read_presence)]] = Field(
        default_factory=list
    )
    topics: OneOrMore[Annotated[str, reading(_read_anything)]] = Field(default_factory=list)
    words: dict[Annotated[str, reading(_read_anything)], Line] = Field(default_factory=dict)
    indoors: bool | None = None
    coin: Line = ""
    answers: dict[_Attempt, list[Answer]] = Field(default_factory=dict, validation_alias="try")

    @property
    def routines(self) -> list[str]:
        return [id for each in self.answers.values() for answer in each for id in answer.routines]

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        tried = raw["try"] if isinstance(raw.get("try"), dict) else {}
        for name, answers in tried.items():
            for index, answer in enumerate(answers):
                if (id := attempt_names(context).find(name)) and isinstance(answer, dict):
                    for key, message in _misfits(id, answer, context):
                        path = ("try", name, index, *([key] if key in answer else []))
                        yield Problem(path, message, code="bad-value")


def _presences(raw: Mapping[str, Any]) -> list[Any]:
    written = raw.get("present", [])
    entries = written if isinstance(written, list) else [written]
    return [{"who": each} if isinstance(each, str) else each for each in entries]


def _misfits(id: str, answer: dict[str, Any], context: Context) -> Iterator[tuple[str, str]]:
    """Yield each key that does not suit the attempt, with the reason."""
    kind = attempt_names(context).kinds[id]
    if "to" in answer and not kind.is_to_someone:
        yield "to", f"'{id}' is not tried on a person, so it has no 'to'"
    elif "to" in answer and _is_never_present(answer["to"], context):
        yield "to", f"'{answer['to']}' is never there to try it on; list them in a 'present'"
    if "about" in answer and not kind.about:
        yield "about", f"'{id}' is not about anything, so it has no 'about'"
    elif isinstance(answer.get("about"), str) and answer["about"] != ANY_TOPIC:
        try:
            _one_among(kind.about, answer["about"], context)
        except Invalid as error:
            yield "about", str(error)
    headings = [key for key in _HEADINGS if key in answer]
    if id == ALL and "forbid" not in answer:
        yield "", "'all' is for forbidding every attempt: try.all = { forbid = \"...\" }"
    elif id == OTHER and not (headings and answer.keys() & {*STEP_KEYS, "forbid"}):
        yield "", "an act of your own needs a 'label', and words or steps in 'do'"
    elif id == OTHER and headings[1:]:
        yield headings[1], f"an act with '{headings[0]}' cannot also have '{headings[1]}'"
    elif id != OTHER:
        for key in filter(answer.__contains__, (*_HEADINGS, "words")):
            yield key, f"only 'other' has a '{key}'; the rule system words '{id}'"
    for key in ("failure", "modifier"):
        if key in answer and not kind.can_fail:
            yield key, f"nothing is rolled for '{id}', so it has no '{key}'"


def _is_never_present(name: Any, context: Context) -> bool:
    def id_of(name: Any) -> str | None:
        found = (context.names[each].find(str(name)) for each in attempt_names(context).people)
        return next(filter(None, found), None)

    if Presence not in context.compiled:
        entries = (e for id in context.raw(SECTION) for e in _presences(context.raw(SECTION, id)))
        context.compiled[Presence] = {id_of(e.get("who")) for e in entries if isinstance(e, dict)}
    # A misspelling, here or in a `present`, is reported where it is.
    return {id_of(name), None}.isdisjoint(context.compiled[Presence]) and id_of(name) is not None
