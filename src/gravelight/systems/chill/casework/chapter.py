"""The steps, built-ins and tables for using skills."""

from collections.abc import Iterable

from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin
from gravelight.systems.chill.builtins import of_actor
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.facts.casebook import casebook, works_on
from gravelight.systems.chill.facts.tables import Fact, Subject
from gravelight.systems.chill.rules.casework.state import Work
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.scores import best_rating
from gravelight.systems.chill.world import world

_HYPNOSIS = "gravelight.systems.chill.casework.hypnosis"


def _interludes(run: Run) -> Iterable[Option]:
    party = world(run).party
    kinds = {each.kind for envoy in party for each in envoy.conditions}
    is_needed = kinds & {"amnesia", "influenced"} or any(each.cold_feet for each in party)
    if not (is_needed or (kinds and world(run).casebook.tasks)):
        return ()
    if not any(each.skill("hypnotism") for each in party):
        return ()
    # Imported here, since it brings in every use of a skill, and few games need it.
    from gravelight.systems.chill.casework.hypnosis import interludes

    return interludes(run)


def _noticed_theft(run: Run, subject: str) -> Work | None:
    theft = casebook(run).work(subject, "filching")
    return theft if theft and not theft.holds(run.state.clock) else None


def _is_missed(run: Run, subject: str) -> bool:
    return bool((theft := _noticed_theft(run, subject)) and theft.result != FAILURE)


def _is_suspected(run: Run, subject: str) -> bool:
    theft = _noticed_theft(run, subject)
    return bool(theft and methods_of("use")["filching"].results[theft.result].suspect)


def _holds(run: Run, subject: str) -> bool:
    return any(each.holds(run.state.clock) for each in works_on(run, subject))


def _speaks(run: Run, language: str) -> bool:
    return any(each.able and best_rating(each, [language]) for each in world(run).party)


def _unfed(run: Run) -> int:
    living = (each for each in world(run).party if each.alive)
    return sum(casebook(run).provided.get(each.id, 0) <= run.state.clock for each in living)


CHAPTER = Chapter(
    "glossary-casework.toml",
    steps={
        "inquire": "casework.inquiries:InquireStep",
        "research": "casework.inquiries:ResearchStep",
        "investigate": "casework.inquiries:InvestigateStep",
        "discover": "casework.inquiries:DiscoverStep",
        "use": "casework.uses:UseStep",
        "rely_on": "casework.rely_on:RelyOnStep",
        "discard": "casework.rely_on:DiscardStep",
        "run_miles": "casework.endurance:RunStep",
        "swim_miles": "casework.endurance:SwimStep",
    },
    builtins={
        "found": Builtin(bool, lambda run, id: id in casebook(run).found, "facts"),
        "sifted": Builtin(bool, lambda run, id: id in casebook(run).sifted, "facts"),
        "holds": Builtin(bool, _holds, "subjects"),
        "missed": Builtin(bool, _is_missed, "subjects"),
        "suspected": Builtin(bool, _is_suspected, "subjects"),
        "speaks": Builtin(bool, _speaks, "skills"),
        "actor.lift": of_actor(int, lambda envoy: envoy.lift),
        "party.strokes_of_luck": Builtin(int, lambda run: casebook(run).strokes_of_luck),
        "party.unfed": Builtin(int, _unfed),
    },
    tables={"subjects": Subject, "facts": Fact},
    routines={
        "party:hypnotise": f"{_HYPNOSIS}:ROUTINE",
        "party:steady": f"{_HYPNOSIS}:CALM_ROUTINE",
        "party:contact": f"{_HYPNOSIS}:CONTACT_ROUTINE",
    },
    interludes=_interludes,
)
