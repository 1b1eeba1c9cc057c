"""The keys that a character has in every rule system."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from gravelight.core.pronouns import Pronouns
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import parsed
from gravelight.story.validation.tables import Table

LONGEST_FACT = 100  # characters in its name, which every survivor's record will hold


def fact_name(name: str) -> str:
    """Return the name of a fact, or raise Invalid."""
    if not re.fullmatch(rf"[\w-]{{1,{LONGEST_FACT}}}", name):
        message = (
            f"a fact's name is up to {LONGEST_FACT} letters, digits, hyphens and underscores, "
            "such as 'saved_paxton'"
        )
        raise Invalid("bad-value", message)
    return name


FactName = Annotated[str, AfterValidator(fact_name)]


class CharacterBase(Table):
    """A base for a system's table of characters. Its members have fields of the same names."""

    pronouns: Annotated[str, parsed(lambda text: str(Pronouns.parse(text)))] = ""
    recalls: list[FactName] = Field(default_factory=list)

    @property
    def common_fields(self) -> dict[str, Any]:
        """These keys, as arguments for making a member."""
        return {"pronouns": self.pronouns, "recalls": tuple(dict.fromkeys(self.recalls))}


def common_keys(member: Any) -> dict[str, Any]:
    """Return the keys of `CharacterBase`, for writing a member down."""
    return {"pronouns": member.pronouns, "recalls": list(member.recalls)}
