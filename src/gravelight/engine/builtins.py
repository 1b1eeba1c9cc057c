"""What expressions can ask in every rule system."""

from gravelight.engine import inventory, theories
from gravelight.engine.run import Run
from gravelight.story.clock import DAY, HOUR, MINUTE, Day, time_on_the_clock
from gravelight.story.vocabulary import Builtin


def _elapsed(run: Run) -> int:
    return (run.state.clock - run.adventure.header.clock.time_of_day) // MINUTE


def today(run: Run) -> Day:
    adventure = run.adventure
    return adventure.header.clock.today(run.state.clock, adventure.context.vocabulary.calendar)


def _in_party(run: Run, id: str) -> bool:
    return any(member.id == id and member.alive for member in run.members)


def _is_with_the_lead(run: Run, id: str) -> bool:
    return id != run.lead.id and any(member.id == id and member.present for member in run.members)


BUILTINS = {
    "has": Builtin(bool, lambda run, item: bool(run.holders(item)), "items"),
    "count": Builtin(int, inventory.count, "items"),
    "knows": Builtin(bool, lambda run, handout: handout in run.state.known, "handouts"),
    "visited": Builtin(bool, lambda run, node: node in run.state.visits, "nodes"),
    "visits": Builtin(int, lambda run, node: run.state.visits.get(node, 0), "nodes"),
    "theory": Builtin(str, theories.theory, "questions"),
    "solved": Builtin(bool, theories.is_solved, "questions"),
    "clock.day": Builtin(int, lambda run: run.state.clock // DAY + 1),
    "clock.hour": Builtin(int, lambda run: run.state.clock % DAY // HOUR),
    "clock.minute": Builtin(int, lambda run: run.state.clock % HOUR // MINUTE),
    "clock.time": Builtin(str, lambda run: time_on_the_clock(run.state.clock)),
    "clock.elapsed": Builtin(int, _elapsed),
    "clock.weekday": Builtin(str, lambda run: today(run).weekday),
    "clock.day_of_month": Builtin(int, lambda run: today(run).day),
    "clock.month": Builtin(int, lambda run: today(run).month),
    "clock.year": Builtin(int, lambda run: today(run).year),
    "clock.date": Builtin(str, lambda run: str(today(run))),
    "party.size": Builtin(int, lambda run: sum(member.alive for member in run.members)),
    "party.present": Builtin(int, lambda run: sum(member.present for member in run.members)),
    "party.includes": Builtin(bool, _in_party, "characters"),
    "actor.name": Builtin(str, lambda run: run.actor.name),
    "actor.short_name": Builtin(str, lambda run: run.actor.short_name),
    "actor.has": Builtin(bool, lambda run, item: run.actor.id in run.holders(item), "items"),
    "lead.name": Builtin(str, lambda run: run.lead.name),
    "lead.short_name": Builtin(str, lambda run: run.lead.short_name),
    "lead.is_with": Builtin(bool, _is_with_the_lead, "characters"),
    "other.name": Builtin(str, lambda run: run.other.name),
    "other.short_name": Builtin(str, lambda run: run.other.short_name),
}
