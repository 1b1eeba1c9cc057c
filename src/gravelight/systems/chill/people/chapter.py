"""The steps, built-ins and tables for people, animals and S.A.V.E."""

from gravelight.story.vocabulary import LooseNames
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.people.builtins import BUILTINS
from gravelight.systems.chill.people.table import PersonTable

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
        "convince": "people.converts:ConvinceStep",
        "recruit": "people.converts:RecruitStep",
        "arrest": "people.arrest:ArrestStep",
        "aid": "people.headquarters:AidStep",
        "breach": "people.headquarters:BreachStep",
        "spook": "people.animals:SpookStep",
        "calm": "people.animals:CalmStep",
        "settle": "people.animals:SettleStep",
    },
    builtins=BUILTINS,
    names={"people": LooseNames("person", ())},
    tables={"people": PersonTable},
)
