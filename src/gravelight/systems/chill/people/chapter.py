"""This chapter's words."""

from gravelight.deferring import on_first_use
from gravelight.story.vocabulary import LooseNames
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.people.builtins import BUILTINS

with on_first_use():
    from gravelight.systems.chill.people.animals import CalmStep, SettleStep, SpookStep
    from gravelight.systems.chill.people.appeals import (
        EnlistStep,
        FavourStep,
        LieStep,
        ParleyStep,
        PersuadeStep,
        RequestStep,
        ThreatenStep,
    )
    from gravelight.systems.chill.people.arrest import ArrestStep
    from gravelight.systems.chill.people.bribery import BribeStep
    from gravelight.systems.chill.people.converts import ConvinceStep, RecruitStep
    from gravelight.systems.chill.people.friendship import BefriendStep
    from gravelight.systems.chill.people.headquarters import AidStep, BreachStep
    from gravelight.systems.chill.people.meeting import (
        AttitudeStep,
        CharmStep,
        MeetStep,
        SituationStep,
    )
    from gravelight.systems.chill.people.table import PersonTable

CHAPTER = Chapter(
    "glossary-people.toml",
    steps={
        "meet": MeetStep,
        "attitude": AttitudeStep,
        "situation": SituationStep,
        "charm": CharmStep,
        "request": RequestStep,
        "favour": FavourStep,
        "enlist": EnlistStep,
        "lie": LieStep,
        "persuade": PersuadeStep,
        "threaten": ThreatenStep,
        "parley": ParleyStep,
        "bribe": BribeStep,
        "befriend": BefriendStep,
        "convince": ConvinceStep,
        "recruit": RecruitStep,
        "arrest": ArrestStep,
        "aid": AidStep,
        "breach": BreachStep,
        "spook": SpookStep,
        "calm": CalmStep,
        "settle": SettleStep,
    },
    builtins=BUILTINS,
    names={"people": LooseNames("person", ())},
    tables={"people": PersonTable},
)
