"""Finds what an adventure defines and never uses, and what it asks for and never hands out."""

from collections.abc import Iterator

from gravelight.authoring.check.survey import Survey, entries_named
from gravelight.authoring.reachability import reachable
from gravelight.core.errors import Fault
from gravelight.story.draft import Draft
from gravelight.story.references import Reference


def reached_nodes(draft: Draft, survey: Survey) -> set[str]:
    """Return the nodes that links lead to: all of them, if the start is not known."""
    top = draft.files[0].data
    if str(top.get("start")) not in draft.tables["nodes"]:
        return set(draft.tables["nodes"])
    ways_in = {str(top[key]) for key in ("start", "lost", "refuge") if key in top}
    roots = [*entries_named(draft, survey.unowned), *(("nodes", id) for id in ways_in)]
    roots += [entry for entry in survey.links if entry[0] not in ("nodes", "routines")]
    return {str(id) for section, id in reachable(survey.links, roots) if section == "nodes"}


def unreachable_nodes(draft: Draft, survey: Survey, reached: set[str]) -> Iterator[Fault]:
    linked = {
        target for origin, targets in survey.links.items() for target in targets if target != origin
    }
    for id in draft.tables["nodes"]:
        if id not in reached:
            entry = ("nodes", id)
            why = "what leads to it is never reached" if entry in linked else "nothing leads to it"
            yield draft.fault(entry, "unreachable-node", f"play never reaches '{id}': {why}")


def unused_variables(draft: Draft, survey: Survey) -> Iterator[Fault]:
    faulty = {(fault.file, fault.line) for fault in draft.faults}
    for name in draft.variables.keys() - survey.doubtful:
        if not _reads(draft, "vars", name):
            is_set = name in survey.effects["sets"]
            how = "is set, but nothing reads it" if is_set else "is never used"
            fault = draft.fault(("vars", name), "unused-variable", f"the variable '{name}' {how}")
            if (fault.file, fault.line) not in faulty:
                yield fault


def unused_items(draft: Draft, survey: Survey) -> Iterator[Fault]:
    for id in draft.tables["items"].keys() - survey.effects["gives"] - survey.doubtful:
        takes = [each for each in draft.names.references["items", id] if each.key == "take"]
        if asked := _reads(draft, "items", id) or takes:
            path, _, part = next(draft.names.places(asked[0]))
            quoted = range(part.start - 1, part.stop + 1) if asked[0].mention.part else ""
            message = f"this asks for the item '{id}', which no step gives"
            yield draft.fault(path, "item-never-given", message, quoted)
        else:
            yield draft.fault(("items", id), "unused-item", f"the item '{id}' is never used")


def unused_handouts(draft: Draft, survey: Survey) -> Iterator[Fault]:
    for id in draft.tables["handouts"].keys() - survey.effects["reveals"] - survey.doubtful:
        asked = _reads(draft, "handouts", id)
        though = f", though '{asked[0].entry[1]}' asks whether it is known" if asked else ""
        message = f"the handout '{id}' is never revealed{though}"
        yield draft.fault(("handouts", id), "unused-handout", message)


def _reads(draft: Draft, section: str, id: str) -> list[Reference]:
    """Return the references to it that are within expressions."""
    return [each for each in draft.names.references[section, id] if each.mention.part]
