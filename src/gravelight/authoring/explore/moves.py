"""Works out where play can go from a state. This mirrors engine/machine.py."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.counters import added
from gravelight.authoring.explore.marks import (
    DOUBT,
    PARTY_CHANGE,
    Arrival,
    Blind,
    Fact,
    Marks,
    NeedsHarm,
)
from gravelight.authoring.explore.ops import Arm, Op, Stop
from gravelight.authoring.explore.program import Program
from gravelight.authoring.explore.terms import TRUE, Term, Unknown, facts_in
from gravelight.authoring.explore.values import PastWindow, Results, evaluate, unknown_from
from gravelight.engine.visits import DEEPEST_VISIT

DEEPEST_CALL = 60
_LONGEST_RUN = 200  # operations without a branch; then a state is kept, so that loops are seen
_FELL_HERE, _MAY_BE_DOWN, _DEAD = 1, 2, 4
_RESTING = (Stop.PROMPT, Stop.END, Stop.DEFEAT, Stop.TOO_DEEP)


class Caller(NamedTuple):
    """Where a visit under way was made from."""

    node: str
    calls: tuple[ops.Call, ...]
    next: Op


class State(NamedTuple):
    op: Op
    calls: tuple[ops.Call, ...]
    node: str
    fallen: int
    values: tuple[Any, ...]  # None for a fact that nothing can read any more
    callers: tuple[Caller, ...] = ()

    def at(self, op: Op) -> "State":
        return State(op, self.calls, self.node, self.fallen, self.values, self.callers)


Move = tuple[State, Marks]


class Mover:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.adventure = program.adventure
        self._to_lost = ops.Enter(self.adventure.header.lost or "")
        # By a term's identity, which is quick to hash; the program keeps its terms alive.
        self._worked_out: dict[int, tuple[list[int], dict[tuple[Any, ...], Results]]] = {}

    def start(self) -> State:
        values = tuple(self._clamp(fact, value) for fact, value in self.program.first.items())
        return State(self.program.opening, (), self.adventure.header.start, 0, values)

    def moves(self, state: State) -> list[Move]:
        """List the moves from a state, each as far as the next prompt, ending or branch."""
        found = []
        for after, marks in self._step(state):
            for _ in range(_LONGEST_RUN):
                if after.op in _RESTING or len(onward := self._step(after)) != 1:
                    break
                after, more = onward[0]
                marks += more
            found.append((after, marks))
        return found

    def _step(self, state: State) -> list[Move]:
        op = state.op
        if isinstance(op, Stop):
            return self._stop(state)
        if isinstance(op, ops.IfTrue):
            results = self._evaluate(op.condition, state)
            return [(state.at(op.then if true else op.otherwise), marks) for true, marks in results]
        if isinstance(op, ops.OneOf):
            return self._open(state, op.arms)
        if isinstance(op, ops.Enter):
            return [(self._enter(state, op.node), (Arrival(op.node),))]
        if isinstance(op, ops.Assign):
            return self._assign(state, op)
        if isinstance(op, ops.Call):
            body = self.program.routines[op.owner]
            if body is None or len(state.calls) >= DEEPEST_CALL:
                return [(state.at(Stop.TOO_DEEP), ())]
            return [(State(body, (*state.calls, op), *state[2:]), ())]
        if isinstance(op, ops.Visit):
            if len(state.callers) >= DEEPEST_VISIT:
                return []  # play stops with an error
            callers = (*state.callers, Caller(state.node, state.calls, op.next))
            return [(self._enter(state._replace(callers=callers), op.node), (Arrival(op.node),))]
        if isinstance(op, ops.IfRunning):
            calls = chain(state.calls, *(caller.calls for caller in state.callers))
            running = any(call.owner == op.owner for call in calls)
            return [(state.at(op.then if running else op.otherwise), ())]
        if isinstance(op, ops.Revive):
            return [(state._replace(op=op.next, fallen=state.fallen & ~_FELL_HERE), ())]
        if isinstance(op, ops.Rescue):
            marks = (Blind(),) if state.fallen else ()
            return [(state._replace(op=op.next, fallen=each), marks) for each in {0, state.fallen}]
        return self._fall(state, op)

    def _stop(self, state: State) -> list[Move]:
        op, calls, node, fallen, values, callers = state
        if op is Stop.RETURN:
            return [(State(calls[-1].next, calls[:-1], node, fallen, values, callers), ())]
        if op is Stop.BACK and callers:
            to = callers[-1]
            fallen = fallen if to.node == node else fallen & ~_FELL_HERE
            return [(State(to.next, to.calls, to.node, fallen, values, callers[:-1]), ())]
        if op is Stop.SETTLE:
            if self.adventure.nodes[node].ending:
                return [(State(Stop.END, (), node, 0, ()), ())]
            if fallen & _FELL_HERE:
                return [(self._lose(state), ())]
            return [(state._replace(op=self.program.before_prompt, calls=()), (PARTY_CHANGE,))]
        if op is not Stop.PROMPT:
            return []
        moves = self._open(state, self.program.menus[node])
        if fallen & _DEAD and all(isinstance(marks[0], NeedsHarm) for _, marks in moves):
            return [(state.at(Stop.DEFEAT), ())]
        moves += self._item_uses(state)
        if self.program.at_will[node]:
            moves += self._at_will(state, moves)
        return moves + self._open(state, self.program.changes_of_health)

    def _at_will(self, state: State, listed: list[Move]) -> list[Move]:
        """List the moves by acting at will. With no option listed, there is no prompt for it."""
        ways = [marks for _, marks in listed if not isinstance(marks[0], NeedsHarm)]
        if not ways:
            return []
        doubts = min(
            ([each for each in marks if isinstance(each, Blind)] for marks in ways), key=len
        )
        first: Marks = (*doubts, *([Blind()] if state.fallen else []), PARTY_CHANGE)
        tries = self._open(state, self.program.at_will[state.node])
        return [(after, first + marks) for after, marks in tries]

    def _item_uses(self, state: State) -> list[Move]:
        under_way = {call for caller in state.callers for call in caller.calls}
        uses = self._open(state, [e for e in self.program.item_uses if e.next not in under_way])
        # Its carrier becomes the actor. After a fall, it is not known whether anyone is fit to.
        first = (Blind(), PARTY_CHANGE) if state.fallen else (PARTY_CHANGE,)
        return [(after, first + marks) for after, marks in uses]

    def _open(self, state: State, arms: list[Arm]) -> list[Move]:
        moves: list[Move] = []
        for marks, next, guard in arms:
            if guard is TRUE:
                moves.append((state.at(next), marks))
            else:
                results = self._evaluate(guard, state)
                moves += [(state.at(next), more + marks) for true, more in results if true]
        return moves

    def _enter(self, state: State, node: str) -> State:
        values, live = list(state.values), self.program.live[node]
        callers = state.callers if state.callers and node in self.adventure.within_visits else ()
        for caller in callers:
            live |= self.program.live[caller.node]
        fact = Fact("visits", node)
        index = self.program.index.get(fact)
        if index is not None and values[index] is not None:
            values[index] = self._clamp(fact, added(values[index], 1)[0][0])
        kept = tuple([value if live >> bit & 1 else None for bit, value in enumerate(values)])
        kept = state.values if kept == state.values else kept  # shared, to save memory
        stays_down = state.fallen if node == state.node else state.fallen & ~_FELL_HERE
        return State(self.program.entries[node], (), node, stays_down, kept, callers)

    def _assign(self, state: State, op: ops.Assign) -> list[Move]:
        index, values = self.program.index[op.fact], state.values
        if values[index] is None:
            return [(state.at(op.next), ())]
        results = self._evaluate(op.term, state)
        if op.adding:
            results = [
                (total, marks + more)
                for amount, marks in results
                for total, more in added(values[index], amount)
            ]
        moves = []
        for value, marks in results:
            # A copy is no longer the built-in it was read from, nor within the same window.
            copied = isinstance(value, Unknown) or (isinstance(value, PastWindow) and not op.adding)
            kept = unknown_from(value) if copied else self._clamp(op.fact, value)
            after = (*values[:index], kept, *values[index + 1 :])
            moves.append((State(op.next, *state[1:4], after, state.callers), marks))
        return moves

    def _fall(self, state: State, op: ops.Fall) -> list[Move]:
        dead = 0 if op.after_deaths is None else _DEAD
        down = state._replace(fallen=state.fallen | _FELL_HERE | _MAY_BE_DOWN | dead)
        after = self._lose(down) if op.then is None else down.at(op.then)
        if not state.fallen or op.after_deaths is None:
            return [(after, ())]
        # A party that is still down does not fall again, and the steps go on.
        goes_on = state._replace(op=op.after_deaths, fallen=state.fallen | dead)
        return [(goes_on, (DOUBT,)), (after, (DOUBT,))]

    def _lose(self, state: State) -> State:
        lost = self.adventure.header.lost
        if lost is None or lost == state.node:
            return State(Stop.DEFEAT, (), "", 0, ())
        return state._replace(op=self._to_lost, calls=(), callers=())

    def _evaluate(self, term: Term, state: State) -> Results:
        """Evaluate a term, cached by the values of the few facts that it reads."""
        if id(term) not in self._worked_out:
            index = self.program.index
            self._worked_out[id(term)] = [index[s] for s in facts_in(term) if s in index], {}
        read, known = self._worked_out[id(term)]
        facts = tuple([state.values[each] for each in read])
        if facts not in known:
            known[facts] = evaluate(term, self._reader(state))
        return known[facts]

    def _reader(self, state: State) -> Callable[[Fact], Any]:
        index, values = self.program.index, state.values
        return lambda fact: values[index[fact]] if fact in index else Unknown(Blind(fact))

    def _clamp(self, fact: Fact, value: Any) -> Any:
        window = self.program.windows.get(fact)
        return window.clamp(value) if window else value
