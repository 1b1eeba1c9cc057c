"""Finds places that play can never leave. Whatever might be a way out counts as one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from gravelight.core.errors import Fault
from gravelight.engine.steps.base import Action, WithOutcomes
from gravelight.story.expansion.answers import SECTION as AT_WILL
from gravelight.story.load_result import LoadResult
from gravelight.story.reachability import cycles, reachable, reverse
from gravelight.story.validation.attempts import AtWill
from gravelight.story.validation.schema import Node, place_key
from gravelight.story.validation.steps import Step, Verb, walk

_MOST_NAMES_SHOWN = 8


def targets(steps: Iterable[Step], verb: Verb) -> list[str]:
    return [effect.id for step in steps for effect in step.effects() if effect.verb == verb]


def is_certain(step: Step) -> bool:
    return not (step.when or step.once)


def may_interrupt(step: Step) -> bool:
    """Whether the step does something that it does not declare, such as let a trigger fire."""
    declared = step.only_tells or step.branches() or list(step.effects())
    return not (declared or isinstance(step, WithOutcomes))


def _may_be_lost(step: Step) -> bool:
    return isinstance(step, Action) and "fall" in step.ways_to_lose()


def _is_of_a_visit(step: Step) -> bool:
    return any(effect.verb in ("visits", "goes back") for effect in step.effects())


def _leaves_the_node(step: Step) -> bool:
    return bool(targets([step], "goes to")) or _is_of_a_visit(step)


class Loops:
    def __init__(self, loaded: LoadResult) -> None:
        self.loaded = loaded
        self.routines = loaded.tables["routines"]
        self.nodes: dict[str, Node] = {
            id: node for id, node in loaded.tables["nodes"].items() if node is not None
        }

    def faults(self) -> Iterator[Fault]:
        yield from self._closed_nodes()
        for cycle in cycles(self._endless_jumps()):
            message = f"play jumps round for ever, with no way out: {_chain(cycle)}"
            yield self.loaded.fault(("nodes", cycle[0]), "jump-loop", message)
        calls = {
            id: list(self._certain_calls(each.do)) for id, each in self.routines.items() if each
        }
        for cycle in cycles(calls):
            message = f"this routine always calls itself, and so never ends: {_chain(cycle)}"
            yield self.loaded.fault(("routines", cycle[0]), "recursive-routine", message)

    def _all_run_by(self, steps: Iterable[Step]) -> Iterator[Step | None]:
        """Yield each step, through branches and routines, and None for a faulty routine."""
        waiting, called = [steps], set()
        while waiting:
            for step in walk(waiting.pop()):
                yield step
                for id in targets([step], "calls"):
                    if self.routines[id] is None:
                        yield None
                    elif id not in called:
                        called.add(id)
                        waiting.append(self.routines[id].do)

    def _may_leave(self, steps: Iterable[Step]) -> bool:
        run = self._all_run_by(steps)
        return any(not step or _leaves_the_node(step) or _may_be_lost(step) for step in run)

    @cached_property
    def _may_leave_anywhere(self) -> bool:
        """Whether a trigger or a usable item may take play out of any node."""
        tables = self.loaded.tables
        return any(
            self._may_leave(each.do) if each else "do" in self.loaded.context.raw(section, id)
            for section in ("triggers", "items")
            for id, each in tables[section].items()
        )

    def _closed_nodes(self) -> Iterator[Fault]:
        for id, node in self.nodes.items():
            if node.ending or self._may_leave_anywhere or self._left_at_will(id, node):
                continue
            if not any(each.goto or self._may_leave(each.steps) for each in (node, *node.choices)):
                what = "choices" if node.choices else "steps"
                message = f"this node has no way out: none of its {what} goes to a node"
                yield self.loaded.fault(("nodes", id), "no-way-out", message)

    def _left_at_will(self, id: str, node: Node) -> bool:
        """Whether an answer to acting at will may take play out of the node."""
        written = self.loaded.source_map.original_of("nodes", id)
        for table in self._leaving_tables if node.choices else ():
            if table is None or not (table.nodes or table.place):
                return True
            if written in table.nodes or place_key(node.place or "") in table.place:
                return True
        return False

    @cached_property
    def _leaving_tables(self) -> list[AtWill | None]:
        """The [at_will] tables with an answer that may leave its node, and any that are faulty."""

        def may_leave(table: AtWill) -> bool:
            routines = (self.routines[id] for id in table.routines)
            return any(each is None or self._may_leave(each.do) for each in routines)

        tables = self.loaded.tables.get(AT_WILL, {}).values()
        return [each for each in tables if each is None or may_leave(each)]

    def _endless_jumps(self) -> dict[str, list[str]]:
        jumps = {id: to for id, node in self.nodes.items() if (to := self._must_jump_to(node))}
        resting = self.loaded.tables["nodes"].keys() - jumps.keys()
        free = reachable(reverse(jumps), resting)
        return {id: to for id, to in jumps.items() if id not in free}

    def _must_jump_to(self, node: Node) -> list[str]:
        """Return the nodes that this one jumps to; none if play might rest or end here."""
        if not node.steps:
            return []
        steps, jumps = self._until_it_jumps(node.steps)
        can_rest = bool(node.choices or node.ending) or self._may_leave_anywhere
        if can_rest and not jumps:
            return []
        onward: list[str] = []
        for step in self._all_run_by(steps):
            if not step or _may_be_lost(step) or _is_of_a_visit(step):
                return []
            if can_rest and may_interrupt(step):
                return []
            onward += targets([step], "goes to")
        return onward

    def _until_it_jumps(self, steps: Sequence[Step]) -> tuple[list[Step], bool]:
        """Return the steps up to the first that is sure to jump, and whether there is one."""
        waiting, run, called = list(reversed(steps)), [], set()
        while waiting:
            run.append(step := waiting.pop())
            if is_certain(step):
                if targets([step], "goes to"):
                    return run, True
                for id in targets([step], "calls"):
                    if self.routines[id] and id not in called:
                        called.add(id)
                        waiting += reversed(self.routines[id].do)
        return run, False

    def _certain_calls(self, steps: Sequence[Step]) -> Iterator[str]:
        for index, step in enumerate(steps):
            before = steps[index - 1 : index] if index else ()
            interrupts = (each and may_interrupt(each) for each in self._all_run_by(before))
            if self._may_leave(before) or any(interrupts):
                return
            if is_certain(step):
                yield from targets([step], "calls")


def _chain(cycle: list[str]) -> str:
    shown = cycle if len(cycle) <= _MOST_NAMES_SHOWN else [*cycle[:_MOST_NAMES_SHOWN], "…"]
    return " → ".join([*shown, cycle[0]])
