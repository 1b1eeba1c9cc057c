"""What an adventure defines and never comes to, and what it asks for and never hands out."""

from collections.abc import Iterator

from gravelight.authoring.check.survey import Entry, Survey, entries_named
from gravelight.authoring.check.written import fault_in
from gravelight.authoring.graphs import reachable
from gravelight.core.errors import Fault
from gravelight.story.draft import Draft
from gravelight.story.strings import strings_in


def reached_nodes(draft: Draft, survey: Survey) -> set[str]:
    """All of them, if there is no telling where play starts."""
    top = draft.files[0].data
    if str(top.get("start")) not in draft.declared["nodes"]:
        return set(draft.declared["nodes"])
    ways_in = {str(top[key]) for key in ("start", "lost", "refuge") if key in top}
    roots = [("nodes", id) for id in ways_in] + entries_named(draft, survey.adrift)
    roots += [entry for entry in survey.links if entry[0] not in ("nodes", "routines")]
    return {id for section, id in reachable(survey.links, roots) if section == "nodes"}


def unreachable_nodes(draft: Draft, survey: Survey, reached: set[str]) -> Iterator[Fault]:
    linked = {
        target for origin, targets in survey.links.items() for target in targets if target != origin
    }
    for id in draft.declared["nodes"]:
        if id not in reached:
            entry = ("nodes", id)
            why = "what leads to it is never reached" if entry in linked else "nothing leads to it"
            yield fault_in(draft, entry, "unreachable-node", f"play never reaches '{id}': {why}")


def unused_variables(draft: Draft, survey: Survey) -> Iterator[Fault]:
    faulty = {(fault.file, fault.line) for fault in draft.faults}
    for name in draft.variables.keys() - survey.reads.keys() - survey.doubtful:
        how = "is set, but nothing reads it" if name in survey.effects["sets"] else "is never used"
        fault = fault_in(draft, ("vars", name), "unused-variable", f"the variable '{name}' {how}")
        if (fault.file, fault.line) not in faulty:
            yield fault


def unused_items(draft: Draft, survey: Survey) -> Iterator[Fault]:
    asked = survey.effects["takes"] | _asked_about(draft, survey, "items")
    for id in draft.declared["items"].keys() - survey.effects["gives"].keys() - survey.doubtful:
        if id in asked:
            message = f"this asks for the item '{id}', which no step gives"
            yield _where_asked(draft, asked[id], id, message)
        else:
            yield fault_in(draft, ("items", id), "unused-item", f"the item '{id}' is never used")


def unused_handouts(draft: Draft, survey: Survey) -> Iterator[Fault]:
    asked, revealed = _asked_about(draft, survey, "handouts"), survey.effects["reveals"]
    for id in draft.declared["handouts"].keys() - revealed.keys() - survey.doubtful:
        though = f", though '{asked[id][1]}' asks whether it is known" if id in asked else ""
        message = f"the handout '{id}' is never revealed{though}"
        yield fault_in(draft, ("handouts", id), "unused-handout", message)


def _asked_about(draft: Draft, survey: Survey, kind: str) -> dict[str, Entry]:
    builtins = draft.context.vocabulary.builtins
    calls = ((*read.partition("("), entry) for read, entry in survey.reads.items())
    return {
        argument.removesuffix(")"): entry
        for name, bracket, argument, entry in calls
        if bracket and name in builtins and builtins[name].takes == kind
    }


def _where_asked(draft: Draft, entry: Entry, id: str, message: str) -> Fault:
    for path, text in strings_in(draft.context.raw(*entry), entry):
        quoted = next((each for each in (f"'{id}'", f'"{id}"') if f"({each}" in text), "")
        if quoted or (text == id and "take" in path[-2:]):
            return fault_in(draft, path, "item-never-given", message, quoted)
    return fault_in(draft, entry, "item-never-given", message)
