"""Which of an adventure's characters are companions: those that some `join` step names."""

from collections.abc import Collection

from gravelight.story.adventure import Adventure
from gravelight.story.sources.strings import strings_in
from gravelight.story.vocabulary import Context

_KEY = "companions"  # in `Context.compiled`


def companions_written(context: Context) -> Collection[str]:
    """Find the companions while the adventure is being read, in whatever order its tables are."""
    if _KEY not in context.compiled:
        found = []
        for path, name in strings_in(context.written):
            match path:
                case (*_, int(), "join") | (*_, int(), "join", int()):  # a step is in a list
                    found.append(context.names["characters"].find(name))
        context.compiled[_KEY] = tuple(id for id in context.raw("characters") if id in found)
    companions: Collection[str] = context.compiled[_KEY]
    return companions


def companions_of(adventure: Adventure) -> Collection[str]:
    """Return the companions' ids. Reading a `join` has found them, so no search is needed."""
    companions: Collection[str] = adventure.context.compiled.get(_KEY, ())
    return companions
