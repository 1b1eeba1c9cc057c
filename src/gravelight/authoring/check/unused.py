"""Finds what an adventure defines and never uses, and what it asks for and never hands out."""

from collections.abc import Iterator

from gravelight.authoring.check.survey import Survey, entries_named
from gravelight.core.errors import Fault
from gravelight.core.matching import nearest
from gravelight.story.load_result import LoadResult
from gravelight.story.reachability import reachable
from gravelight.story.references import Reference


def reached_nodes(loaded: LoadResult, survey: Survey) -> set[str]:
    """Return the nodes that links lead to: all of them, if the start is not known."""
    top = loaded.files[0].data
    if str(top.get("start")) not in loaded.tables["nodes"]:
        return set(loaded.tables["nodes"])
    ways_in = {str(top[key]) for key in ("start", "lost", "refuge") if key in top}
    roots = [*entries_named(loaded, survey.unowned), *(("nodes", id) for id in ways_in)]
    roots += [entry for entry in survey.links if entry[0] not in ("nodes", "routines")]
    return {str(id) for section, id in reachable(survey.links, roots) if section == "nodes"}


def unreachable_nodes(loaded: LoadResult, survey: Survey, reached: set[str]) -> Iterator[Fault]:
    linked = {
        target for origin, targets in survey.links.items() for target in targets if target != origin
    }
    original_of = loaded.source_map.original_of
    reached = {original_of("nodes", id) for id in reached}
    for id, node in loaded.tables["nodes"].items():
        if id not in reached and original_of("nodes", id) == id:
            entry = ("nodes", id)
            why = "what leads to it is never reached" if entry in linked else "nothing leads to it"
            if node and node.deck and entry not in linked:
                why = f"nothing draws from the deck '{node.deck[0]}', or offers it"
                others = loaded.context.decks.keys() - node.deck
                why += (
                    f"; did you mean '{near}'?" if (near := nearest(node.deck[0], others)) else ""
                )
            yield loaded.fault(entry, "unreachable-node", f"play never reaches '{id}': {why}")


def unused_variables(loaded: LoadResult, survey: Survey) -> Iterator[Fault]:
    faulty = {(fault.file, fault.line) for fault in loaded.faults}
    seen = {name for name, each in loaded.tables["vars"].items() if not each or each.label}
    for name in loaded.variables.keys() - survey.doubtful - seen:
        if not _reads(loaded, "vars", name):
            is_set = name in survey.effects["sets"]
            how = "is set, but nothing reads it" if is_set else "is never used"
            fault = loaded.fault(("vars", name), "unused-variable", f"the variable '{name}' {how}")
            if (fault.file, fault.line) not in faulty:
                yield fault


def unused_items(loaded: LoadResult, survey: Survey) -> Iterator[Fault]:
    for id in loaded.tables["items"].keys() - survey.effects["gives"] - survey.doubtful:
        takes = [
            each for each in loaded.names.references["items", id] if each.key in ("take", "sell")
        ]
        if asked := _reads(loaded, "items", id) or takes:
            path, _, part = next(loaded.names.places(asked[0]))
            quoted = range(part.start - 1, part.stop + 1) if asked[0].mention.part else ""
            message = f"this asks for the item '{id}', which no step gives"
            yield loaded.fault(path, "item-never-given", message, quoted)
        else:
            yield loaded.fault(("items", id), "unused-item", f"the item '{id}' is never used")


def unused_handouts(loaded: LoadResult, survey: Survey) -> Iterator[Fault]:
    for id in loaded.tables["handouts"].keys() - survey.effects["reveals"] - survey.doubtful:
        asked = _reads(loaded, "handouts", id)
        though = f", though '{asked[0].entry[1]}' asks whether it is known" if asked else ""
        message = f"the handout '{id}' is never revealed{though}"
        yield loaded.fault(("handouts", id), "unused-handout", message)


def _reads(loaded: LoadResult, section: str, id: str) -> list[Reference]:
    """Return the references to it that are within expressions."""
    return [each for each in loaded.names.references[section, id] if each.mention.part]
