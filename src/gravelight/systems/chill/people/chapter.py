"""This chapter's words."""

from gravelight.story.vocabulary import LooseNames
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.people.table import PersonTable

CHAPTER = Chapter(
    "glossary-people.toml",
    names={"people": LooseNames("person", ())},
    tables={"people": PersonTable},
)
