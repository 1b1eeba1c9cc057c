"""What an author writes under `fight`."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from gravelight.core.matching import suggestion
from gravelight.core.safe_text import slug
from gravelight.engine.steps.base import Who
from gravelight.engine.steps.fight import misnamed_goals, written_goals
from gravelight.story.codes import Invalid
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import (
    Condition,
    OneOrMore,
    Prose,
    expression,
    naming,
    one_of,
    pick_word,
    quoted,
    reading,
)
from gravelight.story.validation.steps import Steps
from gravelight.story.validation.tables import Problem, Table, refuse
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.catalog import BESTIARY
from gravelight.systems.chill.creatures import as_list, inherited, raw_creature, rites_of
from gravelight.systems.chill.rules.action_table import LAST_COLUMN
from gravelight.systems.chill.rules.fight.battle import Vehicle
from gravelight.systems.chill.rules.fight.state import Side
from gravelight.systems.chill.scores import Checkable
from gravelight.systems.chill.tables import Combatant, CreatureId, FateName, Material, WhoCowers

WITHDREW = "withdrew"
MOST_FOES, LONGEST_GOAL = 26, 50
MOST_GOALS = 20  # a plain room has room for their things
_SURPRISED: dict[str, tuple[Side, ...]] = {
    "party": ("party",),
    "foes": ("foes",),
    "both": ("party", "foes"),
    "none": (),
}


def _read_fear(raw: Any) -> int | bool:
    if isinstance(raw, bool) or (isinstance(raw, int) and 1 <= raw <= LAST_COLUMN):
        return raw
    raise Invalid("bad-value", "'fear' is a column from 1 to 10, or false for no check")


def _read_surprise(raw: Any) -> tuple[Side, ...]:
    if isinstance(raw, bool):
        return _SURPRISED["party" if raw else "none"]
    return _SURPRISED[pick_word(raw, _SURPRISED)]


def _read_ally(raw: Any, context: Context) -> str:
    name, names = quoted(raw), context.names
    human = names["characters"].use(name) or names["people"].use(name)
    return human or names["creatures"].resolve(name)


AllyId = Annotated[str, reading(_read_ally)]


class Ally(Table):
    noun = "an entry of 'allies'"

    ally: AllyId
    when: Condition | None = None


def _read_entry_of_allies(raw: Any, context: Context) -> str | Ally:
    if isinstance(raw, dict):
        return Ally.model_validate(raw, context=context)
    return _read_ally(raw, context)


def _read_rounds(raw: Any, context: Context) -> int | Expression:
    if isinstance(raw, str):
        return expression(raw, context, int)
    if type(raw) is int and 1 <= raw <= LONGEST_GOAL:
        return raw
    raise Invalid("bad-value", f"'rounds' is from 1 to {LONGEST_GOAL}, or an expression in quotes")


Allies = OneOrMore[Annotated[str | Ally, reading(_read_entry_of_allies)]]
Foes = Annotated[OneOrMore[Combatant], Field(min_length=1, max_length=MOST_FOES)]


class Extra(Table):
    noun = "an entry of 'also'"

    when: Condition
    foes: Foes


class Group(Table):
    """Foes who are met at one moment."""

    foes: Foes
    also: OneOrMore[Extra] = Field(default_factory=list)
    fear: Annotated[int | bool, PlainValidator(_read_fear)] = True
    surprise: Annotated[tuple[Side, ...], PlainValidator(_read_surprise)] = ("party",)
    cower: WhoCowers | None = None

    @model_validator(mode="after")
    def _has_room_for_all(self) -> Self:
        if len(self.foes_present(lambda when: True)) > MOST_FOES:
            message = f"with these there are over {MOST_FOES} foes"
            raise refuse([Problem(("also",), message, True, code="bad-value")])
        return self

    def foes_present(self, holds: Callable[[Expression | None], bool]) -> list[str]:
        return [*self.foes, *(id for each in self.also if holds(each.when) for id in each.foes)]


class Wave(Group):
    noun = "an entry of 'later'"

    round: Annotated[int, Field(ge=1, le=50)]
    when: Condition | None = None
    text: Prose | None = None


class GoalSpec(Table):
    noun = "a goal"

    text: Prose
    when: Condition | None = None
    at: str = ""
    rounds: Annotated[int | Expression, reading(_read_rounds)] = 1
    check: Checkable | None = None
    do: Steps = ()
    ends: bool = True
    needed: bool = False
    foes: FateName | None = None
    brings: Material = ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from _unknown_places(raw, "brings", context)
        if "foes" in raw and raw.get("ends") is False:
            message = "only a goal that ends the fight can dispose of its foes"
            yield Problem(("foes",), message, True, code="conflicting-keys")
        if raw.get("needed") is True and ("when" in raw or raw.get("ends") is False):
            message = "a goal that is 'needed' must end the fight, and can have no 'when'"
            yield Problem(("needed",), message, True, code="conflicting-keys")


class FightSpec(Group):
    noun = "'fight'"

    distance: Annotated[int, Field(ge=0, le=600)] = 20
    arena: Annotated[str, naming("arenas")] | None = None
    target: Who | None = None
    allies: Allies = Field(default_factory=list)
    later: OneOrMore[Wave] = Field(default_factory=list)
    goals: Annotated[dict[str, GoalSpec], Field(max_length=MOST_GOALS)] = Field(
        default_factory=dict
    )
    aboard: dict[
        Annotated[Side, one_of("party", "foes")], Annotated[Vehicle, one_of("slow", "fast")]
    ] = Field(default_factory=dict)
    spares: bool = False
    setting: OneOrMore[Material] = Field(default_factory=list)
    corpses: Annotated[int, Field(ge=0, le=26)] = 0
    shape: CreatureId | None = None
    away: bool = False
    tease: Annotated[int, Field(ge=1, le=50)] | None = None

    def allies_present(self, holds: Callable[[Expression | None], bool]) -> list[str]:
        here = (each for each in self.allies if isinstance(each, str) or holds(each.when))
        return [each if isinstance(each, str) else each.ally for each in here]

    @property
    def waves(self) -> list[Wave]:
        return sorted(self.later, key=lambda wave: wave.round)

    @property
    def needed_goal(self) -> str | None:
        return next((id for id, goal in self.goals.items() if goal.needed), None)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for id in needed_in(raw)[1:]:
            message = "only one goal of a fight can be 'needed'"
            yield Problem(("goals", id, "needed"), message, True, code="conflicting-keys")
        if "distance" in raw and "arena" in raw:
            message = "a fight has a 'distance' or an 'arena', not both"
            yield Problem(("distance",), message, True, code="conflicting-keys")
        yield from _unknown_places(raw, "setting", context)
        yield from _unsupported_by_the_foes(raw, context)
        yield from misnamed_goals(raw)
        things = context.raw("arenas", raw.get("arena"), "things")
        for id, goal in written_goals(raw).items():
            at = goal.get("at")
            if context.raw("arenas", raw.get("arena")) and isinstance(at, str) and at not in things:
                message = f"the arena has no thing '{at}'{suggestion(at, things)}"
                yield Problem(("goals", id, "at"), message, code="unknown-name")


def _unsupported_by_the_foes(raw: dict[str, Any], context: Context) -> Iterator[Problem]:
    groups = [raw, *(each for each in as_list(raw.get("also")) if isinstance(each, dict))]
    foes = [raw_creature(context, name) for each in groups for name in as_list(each.get("foes"))]
    if not all(foes):
        return
    shapes = (
        raw_creature(context, name) for foe in foes for name in as_list(inherited(foe, "shapes"))
    )
    if (shape := raw_creature(context, raw.get("shape"))) and shape not in shapes:
        message = f"none of the foes has '{raw['shape']}' among its 'shapes'"
        yield Problem(("shape",), message, code="bad-value")
    rites = (rite for foe in foes for rite in rites_of(foe).values())
    if raw.get("away") is True and not any(rite.get("afar") for rite in rites):
        message = "foes can be 'away' only if one has a rite that works from 'afar'"
        yield Problem(("away",), message, code="bad-value")


def _places(context: Context) -> Iterator[str]:
    """Yield the words for a setting that matter to some rule or some creature."""
    yield from ("outdoors", "lair", "running water")
    for creature in (*BESTIARY.values(), *context.raw("creatures").values()):
        if isinstance(creature, dict):
            words = [each.get("where") for each in rites_of(creature).values()]
            words += [*as_list(creature.get("perishes_in")), *as_list(creature.get("fears"))]
            yield from (word for word in words if isinstance(word, str))


def _unknown_places(raw: dict[str, Any], key: str, context: Context) -> Iterator[Problem]:
    known = [slug(each) for each in _places(context)] if key in raw else []
    for word in as_list(raw.get(key)):
        if isinstance(word, str) and slug(word) not in known:
            message = f"nothing minds the setting '{word}'{suggestion(word, known)}"
            yield Problem((key,), message, code="unknown-name")


def needed_in(fight: Any) -> list[str]:
    return [id for id, goal in written_goals(fight).items() if goal.get("needed") is True]
