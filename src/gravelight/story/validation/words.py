"""An adventure's own words for the story view: [words.ID], for a creature, weapon or goal."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gravelight.core.retelling.phrasebook import SLOT
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import Line, OneOrMore
from gravelight.story.validation.tables import Table


def _checked(wording: str) -> str:
    for slot in SLOT.findall(wording):
        if slot not in ("who", "whom", "what") and "|" not in slot:
            message = f"these words cannot use {{{slot}}}; they have {{who}}, {{whom}} and {{what}}"
            raise Invalid("bad-value", message)
    return wording


Wordings = OneOrMore[Annotated[Line, Field(min_length=1), AfterValidator(_checked)]]


class Words(Table):
    noun = "a table of words"

    hit: Wordings = Field(default_factory=list)
    harmless: Wordings = Field(default_factory=list)
    miss: Wordings = Field(default_factory=list)
    parried: Wordings = Field(default_factory=list)
    dodged: Wordings = Field(default_factory=list)
    fumble: Wordings = Field(default_factory=list)
    power: Wordings = Field(default_factory=list)
    power_fails: Wordings = Field(default_factory=list)
    tries: Wordings = Field(default_factory=list)
    fails: Wordings = Field(default_factory=list)
    succeeds: Wordings = Field(default_factory=list)
    closes: Wordings = Field(default_factory=list)
    dies: Wordings = Field(default_factory=list)
    falls: Wordings = Field(default_factory=list)
    rises: Wordings = Field(default_factory=list)
    flees: Wordings = Field(default_factory=list)
    yields: Wordings = Field(default_factory=list)
