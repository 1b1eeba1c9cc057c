"""What expressions can ask in every rule system."""

from gravelight.engine.run import Run
from gravelight.story.clock import DAY, HOUR, MINUTE
from gravelight.story.vocabulary import Builtin


def _elapsed(run: Run) -> int:
    return (run.state.clock - run.adventure.header.clock.time_of_day) // MINUTE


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
    "party.size": Builtin(int, lambda run: sum(member.alive for member in run.members)),
    "party.present": Builtin(int, lambda run: sum(member.present for member in run.members)),
    "party.includes": Builtin(bool, _in_party, "characters"),
    "actor.name": Builtin(str, lambda run: run.actor.name),
    "actor.has": Builtin(bool, lambda run, item: run.actor.id in run.holders(item), "items"),
    "lead.name": Builtin(str, lambda run: run.lead.name),
}
