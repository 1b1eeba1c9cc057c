"""Rolls on a table, and fills in the dice, lists and other tables that its row names."""

import re
from collections.abc import Mapping

from gravelight.core.dice import Formula
from gravelight.core.events import Roll
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.core.oracle.state import LISTS, OracleState
from gravelight.core.oracle.tables import (
    DIGIT_DICE,
    NO_DICE,
    SLOT,
    Table,
    as_formula,
    key_of,
    names_in,
)
from gravelight.core.referee import Referee

MOST_ROLLS = 100  # for one result; tables that each name the next twice would take millions
LONGEST_RESULT = 5_000
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class NoResult(Exception):
    """A roll cannot be finished. The message says why."""


def stand_in_for(kind: str) -> str:
    """Name the table that is rolled on in place of a list that is empty."""
    return f"any {kind}"


class Roller:
    """Makes one result. Afterwards `state` remembers what was dealt from the decks."""

    def __init__(self, referee: Referee, tables: Mapping[str, Table], state: OracleState) -> None:
        self.state = state
        self._referee, self._tables = referee, tables  # by `key_of` their names
        self._rolls = 0
        self._under_way: list[str] = []

    def result(self, name: str, modifier: int = 0) -> str:
        """Roll on a table or a list. Raises NoResult."""
        key = key_of(name)
        if key in LISTS:
            return self._from_the_list(key)
        if not (table := self._tables.get(key)):
            raise NoResult(f"there is no table '{name}'")
        text = self._row_of(table, modifier)
        while key in self._under_way and key in map(key_of, names_in(text)):
            text = self._row_of(table, 0)  # "roll twice more" does not count a second time
        self._under_way.append(key)
        text = SLOT.sub(self._filled, text)
        self._under_way.pop()
        if len(text) > LONGEST_RESULT:
            raise NoResult(f"'{table.name}' gave more than {LONGEST_RESULT:,} characters")
        return text

    def _filled(self, slot: re.Match[str]) -> str:
        if formula := as_formula(slot[1]):
            return str(self._total(slot[1].strip().lower(), formula, "How many"))
        return self.result(slot[1])

    def _from_the_list(self, kind: str) -> str:
        if not (names := self.state.names(kind)):
            return self.result(stand_in_for(kind))
        name = names[self._evenly(len(names), LISTS[kind])]
        return f"“{name}”" if kind == "thread" else name  # a thread may be a whole sentence

    def _row_of(self, table: Table, modifier: int) -> str:
        self._rolls += 1
        if self._rolls > MOST_ROLLS:
            raise NoResult(f"'{table.name}' took this past {MOST_ROLLS} rolls for one result")
        purpose, last = capitalised(table.name), table.rows[-1].highest
        if table.dice == NO_DICE:
            total = self._referee.flavour(last) + 1
        elif table.dice:
            total = self._total(table.dice, Formula.parse(table.dice), purpose)
        else:
            total = self._evenly(last, purpose) + 1
        index = table.index_at(total + modifier)
        return table.rows[self._dealt(table, index) if table.is_a_deck else index].text

    def _dealt(self, deck: Table, index: int) -> int:
        """Take that row, or the next one down that has not been used."""
        count, key = len(deck.rows), key_of(deck.name)
        used = self.state.dealt.get(key, ())
        if len(used) >= count:
            used = used[-1:] if count > 1 else ()  # start again, but not with the same row
        while index in used:
            index = (index + 1) % count
        self.state = replace(self.state, dealt={**self.state.dealt, key: (*used, index)})
        return index

    def _total(self, dice: str, formula: Formula, purpose: str) -> int:
        if dice in DIGIT_DICE:
            faces = [self._referee.die(6, purpose) for _ in range(DIGIT_DICE[dice])]
            total = int("".join(map(str, faces)))
            self._referee.tell(Roll(purpose, dice, (total,), total))
        else:
            total = self._referee.roll(formula, purpose)
        self._referee.mark("working")
        return total

    def _evenly(self, count: int, purpose: str) -> int:
        """Pick an index below `count` with a die that people own, counting round as need be."""
        if count == 1:
            return 0
        fitting = [sides for sides in _REAL_DICE if sides >= count]
        sides = min(fitting, key=lambda sides: sides % count / sides, default=count)
        while (face := self._total("", Formula(1, sides), purpose)) > sides - sides % count:
            pass  # these faces would favour the first rows
        return (face - 1) % count
