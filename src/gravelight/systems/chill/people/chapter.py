"""This chapter's words."""

from gravelight.systems.chill.chapter import Chapter

CHAPTER = Chapter("glossary-people.toml")
