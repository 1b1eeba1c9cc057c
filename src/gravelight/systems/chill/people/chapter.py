"""The steps, built-ins and tables for people, animals and S.A.V.E."""

from collections.abc import Callable

from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin, LooseNames, Value
from gravelight.systems.chill.builtins import count_living, of_actor
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.people.acquaintance import acquaintance, belief, friends_of, is_felled
from gravelight.systems.chill.people.animals import fright
from gravelight.systems.chill.people.headquarters import funds_left
from gravelight.systems.chill.people.tables import PersonTable
from gravelight.systems.chill.rules.people.state import NEUTRAL


def _of_a_person(returns: type, read: Callable[[Run, str], Value]) -> Builtin:
    return Builtin(returns, read, "people")


CHAPTER = Chapter(
    "glossary-people.toml",
    steps={
        "meet": "people.meeting:MeetStep",
        "attitude": "people.meeting:AttitudeStep",
        "situation": "people.meeting:SituationStep",
        "charm": "people.meeting:CharmStep",
        "request": "people.appeals:RequestStep",
        "favour": "people.appeals:FavourStep",
        "enlist": "people.appeals:EnlistStep",
        "lie": "people.appeals:LieStep",
        "persuade": "people.appeals:PersuadeStep",
        "threaten": "people.appeals:ThreatenStep",
        "parley": "people.appeals:ParleyStep",
        "bribe": "people.bribery:BribeStep",
        "befriend": "people.friendship:BefriendStep",
        "convince": "people.recruiting:ConvinceStep",
        "recruit": "people.recruiting:RecruitStep",
        "arrest": "people.arrest:ArrestStep",
        "aid": "people.headquarters:AidStep",
        "breach": "people.headquarters:BreachStep",
        "spook": "people.animals:SpookStep",
        "calm": "people.animals:CalmStep",
        "settle": "people.animals:SettleStep",
    },
    builtins={
        "attitude": _of_a_person(str, lambda run, id: acquaintance(run, id).attitude or NEUTRAL),
        "admires": _of_a_person(bool, lambda run, id: bool(acquaintance(run, id).admires)),
        "belief": _of_a_person(int, belief),
        "recruited": _of_a_person(bool, lambda run, id: acquaintance(run, id).recruited),
        "felled": _of_a_person(bool, is_felled),
        "friend": _of_a_person(bool, lambda run, id: bool(friends_of(run, id))),
        "actor.friend": _of_a_person(bool, lambda run, id: run.actor in friends_of(run, id)),
        "fright": Builtin(int, lambda run, id: fright(run, id).level, "creatures"),
        "aid.funds": Builtin(int, funds_left),
        "party.dismissed": count_living(lambda envoy: envoy.dismissed),
        "actor.dismissed": of_actor(bool, lambda envoy: envoy.alive and envoy.dismissed),
    },
    names={"people": LooseNames("person", ())},
    tables={"people": PersonTable},
)
