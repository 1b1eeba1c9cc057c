"""What expressions can ask in every rule system."""

from datetime import date

from gravelight.engine.run import Run
from gravelight.story.clock import DAY, HOUR, MINUTE, MONTHS, WEEKDAYS
from gravelight.story.vocabulary import Builtin


def _elapsed(run: Run) -> int:
    return (run.state.clock - run.adventure.header.clock.time_of_day) // MINUTE


def _today(run: Run) -> date:
    return run.adventure.header.clock.date_at(run.state.clock)


def _written_date(run: Run) -> str:
    today = _today(run)
    return f"{today.day} {MONTHS[today.month - 1]} {today.year}"


def _in_party(run: Run, id: str) -> bool:
    return any(member.id == id and member.alive for member in run.members)


BUILTINS = {
    "has": Builtin(bool, lambda run, item: bool(run.holders(item)), "items"),
    "knows": Builtin(bool, lambda run, handout: handout in run.state.known, "handouts"),
    "visited": Builtin(bool, lambda run, node: node in run.state.visits, "nodes"),
    "visits": Builtin(int, lambda run, node: run.state.visits.get(node, 0), "nodes"),
    "clock.day": Builtin(int, lambda run: run.state.clock // DAY + 1),
    "clock.hour": Builtin(int, lambda run: run.state.clock % DAY // HOUR),
    "clock.minute": Builtin(int, lambda run: run.state.clock % HOUR // MINUTE),
    "clock.elapsed": Builtin(int, _elapsed),
    "clock.weekday": Builtin(str, lambda run: WEEKDAYS[_today(run).weekday()]),
    "clock.day_of_month": Builtin(int, lambda run: _today(run).day),
    "clock.month": Builtin(int, lambda run: _today(run).month),
    "clock.year": Builtin(int, lambda run: _today(run).year),
    "clock.date": Builtin(str, _written_date),
    "party.size": Builtin(int, lambda run: sum(member.alive for member in run.members)),
    "party.present": Builtin(int, lambda run: sum(member.present for member in run.members)),
    "party.includes": Builtin(bool, _in_party, "characters"),
    "actor.name": Builtin(str, lambda run: run.actor.name),
    "actor.has": Builtin(bool, lambda run, item: run.actor.id in run.holders(item), "items"),
    "lead.name": Builtin(str, lambda run: run.lead.name),
}
