"""The places in a story's steps, and the moves between them. This mirrors engine/machine.py."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.actions import Keep, Leeway
from gravelight.authoring.explore.clock import LEFT
from gravelight.authoring.explore.encoding import Actions, Encoding
from gravelight.authoring.explore.marks import (
    BLIND,
    DOUBT,
    PARTY_CHANGE,
    Arrival,
    Blind,
    Fact,
    Failure,
    Harm,
    Marks,
    NeedsHarm,
    Roll,
)
from gravelight.authoring.explore.ops import SLIPPING, WAITING, Arm, Op, Stop
from gravelight.authoring.explore.terms import TRUE, Known, Term, any_of, is_set
from gravelight.engine.visits import DEEPEST_VISIT

DEEPEST_CALL = 60
_LONGEST_RUN = 200  # operations without a branch; then a place is kept, so that loops are seen
_FELL_HERE, _MAY_BE_DOWN, _DEAD = 1, 2, 4
_RESTING = (Stop.PROMPT, Stop.END, Stop.DEFEAT, Stop.TOO_DEEP)
_ONE = Known(1)


class Caller(NamedTuple):
    """Where a visit under way was made from."""

    node: str
    calls: tuple[ops.Call, ...]
    next: Op


class Place(NamedTuple):
    """All of a state but its facts."""

    op: Op
    calls: tuple[ops.Call, ...]
    node: str
    fallen: int = 0
    callers: tuple[Caller, ...] = ()

    def at(self, op: Op) -> "Place":
        return Place(op, self.calls, self.node, self.fallen, self.callers)

    def all_calls(self) -> Iterator[ops.Call]:
        yield from self.calls
        for caller in self.callers:
            yield from caller.calls

    @property
    def waits(self) -> int:
        return sum(call.owner in (WAITING, SLIPPING) for call in self.all_calls())


class Move(NamedTuple):
    to: Place
    marks: Marks = ()
    actions: Actions = ()


class Mover:
    def __init__(self, encoding: Encoding) -> None:
        self.encoding, self.program = encoding, encoding.program
        self.adventure = self.program.adventure
        self.start = Place(self.program.opening, (), self.adventure.header.start)
        self._to_lost = ops.Enter(self.adventure.header.lost or "")
        self._run_from = cache(self._run)

    def moves(self, place: Place) -> Iterator[Move]:
        """Yield the moves from a place, each as far as the next prompt, ending or branch."""
        for to, marks, actions in self._step(place):
            onward = self._run_from(to)
            yield Move(onward.to, marks + onward.marks, actions + onward.actions)

    def _run(self, place: Place) -> Move:
        marks: Marks = ()
        actions: Actions = ()
        for _ in range(_LONGEST_RUN):
            op = place.op
            if op in _RESTING or (isinstance(op, ops.OneOf) and not op.is_plain):
                break
            if isinstance(op, ops.IfTrue | ops.IfTimeLeft) or len(onward := self._step(place)) != 1:
                break
            place, marks, actions = (
                onward[0].to,
                marks + onward[0].marks,
                actions + onward[0].actions,
            )
        return Move(place, marks, actions)

    def _step(self, place: Place) -> list[Move]:
        op = place.op
        match op:
            case Stop():
                return self._stop(place)
            case ops.IfTrue():
                return [
                    Move(
                        place.at(op.then if truth else op.otherwise),
                        self._named(marks, op.condition, op.owner),
                        (keep,),
                    )
                    for truth, marks, keep in self.encoding.branches(op.condition)
                ]
            case ops.OneOf():
                return self._open(place, op.arms)
            case ops.Enter():
                return [self._enter(place, op.node)]
            case ops.Assign():
                if not self._is_live(op.fact, place):
                    return [Move(place.at(op.next))]
                return [
                    Move(place.at(op.next), self._named(marks, op.term, op.owner), actions)
                    for marks, actions in self.encoding.writes(op.fact, op.term, op.adding)
                ]
            case ops.Call():
                body = self.program.routines[op.owner]
                if body is None or len(place.calls) >= DEEPEST_CALL:
                    return [Move(place.at(Stop.TOO_DEEP))]
                return [Move(Place(body, (*place.calls, op), *place[2:]))]
            case ops.Visit():
                if len(place.callers) >= DEEPEST_VISIT:
                    return []  # play stops with an error
                callers = (*place.callers, Caller(place.node, place.calls, op.next))
                return [self._enter(place._replace(calls=(), callers=callers), op.node)]
            case ops.IfRunning():
                is_running = any(call.owner == op.owner for call in place.all_calls())
                return [Move(place.at(op.then if is_running else op.otherwise))]
            case ops.Revive():
                return [Move(place._replace(op=op.next, fallen=place.fallen & ~_FELL_HERE))]
            case ops.Rescue():
                marks = (BLIND,) if place.fallen else ()
                return [
                    Move(place._replace(op=op.next, fallen=n), marks) for n in {0, place.fallen}
                ]
            case ops.Fall():
                return self._fall(place, op)
        return self._wait(place, op)

    def _wait(self, place: Place, op: ops.Timing) -> list[Move]:
        clock, waits = self.encoding.clock, place.waits
        assert clock
        if isinstance(op, ops.IfTimeLeft):
            is_over = clock.is_zero(LEFT[waits - 1])
            ways = ((op.then, ~is_over), (op.otherwise, is_over))
            return [Move(place.at(next), (), (Keep(states),)) for next, states in ways]
        if isinstance(op, ops.Advance):
            return [Move(place.at(op.next), (), (clock.advance(waits - 1),))]
        if waits >= len(LEFT):
            return [Move(place.at(Stop.TOO_DEEP))]
        return [Move(place.at(op.next), (), (clock.begin(waits, op.span),))]

    def _stop(self, place: Place) -> list[Move]:
        op, calls, node, fallen, callers = place
        if op is Stop.RETURN:
            return [self._jump(place, Place(calls[-1].next, calls[:-1], node, fallen, callers))]
        if op is Stop.BACK and callers:
            to = callers[-1]
            fallen = fallen if to.node == node else fallen & ~_FELL_HERE
            return [self._jump(place, Place(to.next, to.calls, to.node, fallen, callers[:-1]))]
        if op is Stop.SETTLE:
            if self.adventure.nodes[node].ending:
                return [self._jump(place, Place(Stop.END, (), node))]
            if fallen & _FELL_HERE:
                return [self._lose(place)]
            move = self._jump(place, Place(self.program.before_prompt, (), node, fallen, callers))
            return [move._replace(actions=move.actions + self._effects((PARTY_CHANGE,), place))]
        return self._prompt(place) if op is Stop.PROMPT else []

    def _prompt(self, place: Place) -> list[Move]:
        program, node = self.program, place.node
        others = self._by_anyone(place, self._usable(place))
        if tries := self._by_anyone(place, program.at_will[node]):
            # With no option listed, there is no prompt at which to act at will.
            others += self._only_if(program.menus[node] + self._usable(place), True, tries)
        others += self._open(place, program.between_scenes[node])
        if place.fallen & _DEAD:  # the game ends unless a choice is open
            defeat = self._jump(place, Place(Stop.DEFEAT, (), ""))
            others = self._only_if(program.menus[node], True, others)
            others += self._only_if(program.menus[node], False, [defeat])
        suit = self.encoding.unsettle(self._live(place), Leeway.HOPEFUL)
        moves = self._open(place, program.menus[node]) + others
        return [Move(to, marks, suit + actions) for to, marks, actions in moves]

    def _only_if(self, arms: list[Arm], any_open: bool, moves: list[Move]) -> list[Move]:
        """Allow the moves only where any of the arms is open, or only where none is."""
        condition = any_of([arm.guard for arm in arms])
        return [
            Move(to, self._named(more, condition) + marks, (keep, *actions))
            for truth, more, keep in self.encoding.branches(condition)
            if truth == any_open
            for to, marks, actions in moves
        ]

    def _usable(self, place: Place) -> list[Arm]:
        under_way = set(place.all_calls())
        return [arm for arm in self.program.item_uses if arm.next not in under_way]

    def _by_anyone(self, place: Place, arms: list[Arm]) -> list[Move]:
        """Whoever takes one of these becomes the actor. After a fall, no one may be fit to."""
        more, first = (BLIND,) if place.fallen else (), self._effects((PARTY_CHANGE,), place)
        moves = self._open(place, arms)
        return [Move(to, marks + more, first + actions) for to, marks, actions in moves]

    def _open(self, place: Place, arms: list[Arm]) -> list[Move]:
        moves: list[Move] = []
        for marks, next, guard in arms:
            effects = self._effects(marks, place)
            if guard is TRUE:
                moves.append(Move(place.at(next), marks, effects))
                continue
            for truth, more, keep in self.encoding.branches(guard):
                if truth:
                    moves.append(
                        Move(place.at(next), self._named(more, guard) + marks, (keep, *effects))
                    )
        return moves

    def _effects(self, marks: Marks, place: Place) -> Actions:
        """Return what these marks ask of the party, and do to it."""
        encoding, actions = self.encoding, list[Actions]()
        for mark in marks:
            if mark is PARTY_CHANGE:
                actions.append(encoding.unsettle(self._live(place), Leeway.POSSIBLE))
            elif isinstance(mark, Harm):
                actions.append(encoding.unsettle(self._live(place), Leeway.LIKELY))
                for fact in (Fact("harmed", way) for way in sorted(mark.ways_to_lose)):
                    if fact in self.program.tracked:
                        actions.append(encoding.writes(fact, _ONE, False)[0][1])
            elif isinstance(mark, NeedsHarm) and (
                (fact := Fact("harmed", mark.way_to_lose)) in self.program.tracked
            ):
                actions += [
                    (keep,) for truth, _, keep in encoding.branches(is_set(fact)) if truth
                ] or [(Keep(encoding.space.none),)]
        return sum(actions, ())

    def _named(self, marks: Marks, term: Term, owner: str = "") -> Marks:
        """Say in a term's marks which facts it is blind to, and whose roll it makes."""
        rolls = [mark.words for mark in marks if isinstance(mark, Roll)]
        marks += (Failure(owner, ", ".join(rolls)),) if rolls and owner else ()
        if BLIND not in marks:
            return marks
        blind = Blind(self.encoding.untracked_in(term))
        return tuple(blind if mark == BLIND else mark for mark in marks)

    def _live(self, place: Place) -> int:
        if place.op in (Stop.END, Stop.DEFEAT):
            return 0
        live = self.program.live[place.node]
        for caller in place.callers:
            live |= self.program.live[caller.node]
        return live

    def _is_live(self, fact: Fact, place: Place) -> bool:
        return fact in self.program.index and bool(
            self._live(place) >> self.program.index[fact] & 1
        )

    def _jump(self, place: Place, to: Place) -> Move:
        """Move to other steps, dropping the facts and the waits that are left behind."""
        actions = self.encoding.reset(self._live(place) & ~self._live(to))
        if self.encoding.clock and place.waits > to.waits:
            actions += (self.encoding.clock.forget(to.waits),)
        return Move(to, (), actions)

    def _enter(self, place: Place, node: str) -> Move:
        callers = place.callers if place.callers and node in self.adventure.within_visits else ()
        stays_down = place.fallen if node == place.node else place.fallen & ~_FELL_HERE
        to, _, actions = self._jump(
            place, Place(self.program.entries[node], (), node, stays_down, callers)
        )
        if self._is_live(visits := Fact("visits", node), to):
            actions += self.encoding.writes(visits, _ONE, True)[0][1]
        return Move(to, (Arrival(node),), actions)

    def _fall(self, place: Place, op: ops.Fall) -> list[Move]:
        dead = 0 if op.after_deaths is None else _DEAD
        down = place._replace(fallen=place.fallen | _FELL_HERE | _MAY_BE_DOWN | dead)
        after = self._lose(down) if op.then is None else Move(down.at(op.then))
        if not place.fallen or op.after_deaths is None:
            return [after]
        # A party that is still down does not fall again, and the steps go on.
        goes_on = place._replace(op=op.after_deaths, fallen=place.fallen | dead)
        return [Move(goes_on, (DOUBT,)), after._replace(marks=(DOUBT,))]

    def _lose(self, place: Place) -> Move:
        lost = self.adventure.header.lost
        if lost is None or lost == place.node:
            return self._jump(place, Place(Stop.DEFEAT, (), ""))
        return self._jump(place, Place(self._to_lost, (), place.node, place.fallen))
