"""An envoy as the roster and character files hold one: a character's table, and a career."""

from dataclasses import asdict
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, TypeAdapter

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.engine.careers import without_blanks
from gravelight.engine.people.tables import common_keys
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import Line, naming, one_of, pick_word
from gravelight.story.validation.tables import Table
from gravelight.systems.chill import characters
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.beings import ENGLISH, Envoy, Friend, Practice
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.careers.homecoming import LASTING, PROGRESSIVE
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.sky import DAY
from gravelight.systems.chill.tables import CharacterTable, Count, Name, WoundName

LargeCount = Annotated[int, Field(ge=0, lt=2**62)]
BodyState = Literal["awake", "unconscious", "coma", "dead"]


@cache
def _conditions() -> TypeAdapter[Condition]:
    return TypeAdapter(Condition)


def _read_condition(raw: Any) -> Condition:
    if not isinstance(raw, dict):
        raise Invalid("wrong-type", 'a condition must be a table, such as { kind = "scarred" }')
    found = _conditions().validate_python(raw)
    kind = pick_word(found.kind, LASTING)
    if found.due is not None and kind not in PROGRESSIVE:
        raise Invalid("bad-value", f"'{kind}' never falls 'due'")
    if min(found.due or 0, found.until or 0) < -DAY or found.count < 0:
        raise Invalid("bad-value", "'due', 'until' and 'count' cannot be less than 0")
    if kind in ("influenced", "keened"):
        degree = pick_word(found.degree, "LMHC" if kind == "keened" else "SLMHC")
        found = replace(found, degree=degree)
    if kind == "lycanthropy" and not found.shape:
        raise Invalid("missing-key", "lycanthropy needs the 'shape' of the beast")
    return replace(found, kind=kind)


class FriendTable(Table):
    noun = "a friend"

    id: str
    name: Name


class PracticeTable(Table):
    noun = "a use of the Art"

    discipline: Annotated[str, naming("disciplines")]
    subject: str
    at: Annotated[int, Field(gt=-(2**62), le=0)]


class Career(Table):
    """What has befallen an envoy in play. Times are seconds from the present."""

    noun = "a career"

    insight: LargeCount = 0
    bought: list[str] = Field(default_factory=list)
    cases: list[Line] = Field(default_factory=list)
    met: list[Line] = Field(default_factory=list)
    beaten: list[Line] = Field(default_factory=list)
    friends: list[FriendTable] = Field(default_factory=list)
    rebuffed_by: list[str] = Field(default_factory=list)
    warned: bool = False
    dismissed: bool = False
    wounds: list[WoundName] = Field(default_factory=list)
    lost_to_wounds: Count = 0
    winded: Count = 0
    shaken: Count = 0
    state: Annotated[BodyState, one_of("awake", "unconscious", "coma", "dead")] = "awake"
    out_for: LargeCount = 0
    conditions: list[Annotated[Condition, PlainValidator(_read_condition)]] = Field(
        default_factory=list
    )
    practised: list[PracticeTable] = Field(default_factory=list)


class EnvoyTable(CharacterTable):
    # Unlike an author's character, one who has been played may have spent all their Luck.
    abilities: dict[Annotated[str, naming("abilities")], Annotated[int, Field(ge=0, le=999)]]
    career: Career | None = None


def read(id: str, table: CharacterTable) -> Envoy:
    envoy = characters.envoy(id, table)
    if not isinstance(table, EnvoyTable) or not (career := table.career):
        return envoy
    wasted = sum(each.count for each in career.conditions if each.kind == "wasting")
    full = max(0, envoy.body.full - wasted)
    lost = min(full, career.lost_to_wounds)
    stamina = max(0, full - lost - career.winded)
    return replace(
        envoy,
        body=Body(full, stamina, lost, tuple(career.wounds), 0, career.state, career.out_for),
        willpower=max(0, envoy.willpower - career.shaken),
        conditions=tuple(career.conditions),
        insight=career.insight,
        bought=tuple(career.bought),
        cases=tuple(career.cases),
        met=tuple(career.met),
        beaten=tuple(career.beaten),
        friends=tuple(Friend(each.id, each.name) for each in career.friends),
        rebuffed_by=tuple(career.rebuffed_by),
        warned=career.warned,
        dismissed=career.dismissed,
        practised=tuple(Practice(e.discipline, e.subject, e.at) for e in career.practised),
    )


def write(envoy: Envoy) -> dict[str, Any]:
    """Return the envoy as plain data, leaving out keys that have their default values."""
    body = envoy.body
    career = {
        "insight": envoy.insight,
        "bought": list(envoy.bought),
        "cases": list(envoy.cases),
        "met": list(envoy.met),
        "beaten": list(envoy.beaten),
        "friends": [asdict(each) for each in envoy.friends],
        "rebuffed_by": list(envoy.rebuffed_by),
        "warned": envoy.warned,
        "dismissed": envoy.dismissed,
        "wounds": list(body.wounds),
        "lost_to_wounds": body.lost_to_wounds,
        "winded": max(0, body.winded),
        "shaken": max(0, envoy.abilities.willpower - envoy.willpower),
        "state": "" if envoy.standing else body.state,
        "out_for": max(0, body.out_for),
        "conditions": [
            _conditions().dump_python(each, mode="json", exclude_defaults=True, exclude_none=True)
            for each in envoy.conditions
        ],
        "practised": [asdict(each) for each in envoy.practised],
    }
    usual_name = envoy.short_name == short_name_of(envoy.name)
    table = {
        "name": envoy.name,
        "short_name": "" if usual_name else envoy.short_name,
        "calling": envoy.calling,
        "about": envoy.about,
        **common_keys(envoy),
        "native": "" if envoy.native == ENGLISH else envoy.native,
        "pack": envoy.pack,
        "weapons": list(envoy.weapons),
        "art": [each.id for each in envoy.art],
        "abilities": {name: envoy.abilities.score(name) for name in ABBREVIATIONS},
        "skills": {each.id: each.rank for each in envoy.skills},
        "background": {k: int(v) if k == "age" else v for k, v in envoy.background.items()},
        "career": without_blanks(career),
    }
    return without_blanks(table)
