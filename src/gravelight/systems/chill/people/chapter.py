"""This chapter's words."""

from gravelight.story.vocabulary import LooseNames
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.people.animals import ANIMAL_STEPS
from gravelight.systems.chill.people.appeals import DIRECT_ACTIONS
from gravelight.systems.chill.people.arrest import ArrestStep
from gravelight.systems.chill.people.bribery import BribeStep
from gravelight.systems.chill.people.builtins import BUILTINS
from gravelight.systems.chill.people.converts import CONVERT_STEPS
from gravelight.systems.chill.people.friendship import BefriendStep
from gravelight.systems.chill.people.headquarters import HEADQUARTERS_STEPS
from gravelight.systems.chill.people.meeting import MEETING_STEPS
from gravelight.systems.chill.people.table import PersonTable

CHAPTER = Chapter(
    "glossary-people.toml",
    steps=[
        *MEETING_STEPS,
        *DIRECT_ACTIONS,
        BribeStep,
        BefriendStep,
        *CONVERT_STEPS,
        ArrestStep,
        *HEADQUARTERS_STEPS,
        *ANIMAL_STEPS,
    ],
    builtins=BUILTINS,
    names={"people": LooseNames("person", ())},
    tables={"people": PersonTable},
)
