"""Makes a table of a draft, and checks that each total of its dice has exactly one row."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from gravelight.core.dice import MOST_SIDES
from gravelight.core.errors import FileRefused
from gravelight.core.grammar import counted
from gravelight.core.oracle.state import LISTS
from gravelight.core.oracle.tables import NO_DICE, SLOT, Row, Table, key_of, totals_of
from gravelight.core.safe_text import printable
from gravelight.story.random_tables.drafts import RANGE, Draft, DraftRow, dice_as_kept, refusal

MOST_ROWS = MOST_SIDES  # one for each face of the largest die
LONGEST_ROW = 1_000
LONGEST_NAME = 60
_NO_END = 10**9
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (111, 666): "d666"}
_TOP_FACE_OF_ZEROS = {"1d10": 10, "1d100": 100, "1d1000": 1000}


class _Span(NamedTuple):
    lowest: int
    highest: int
    row: DraftRow


def build(draft: Draft) -> Table:
    """Raises FileRefused, with the first thing that is wrong."""
    draft = draft._replace(
        name=_tidy(draft.name), rows=[row._replace(text=_tidy(row.text)) for row in draft.rows]
    )
    _check_name_and_size(draft)
    for row in draft.rows:
        _check_text(draft, row)
    dice = dice_as_kept(draft.dice) if draft.dice else ""
    if dice is None:
        raise _refusal(draft, None, f"'{draft.dice}' is not dice; write d20, 2d6 or d66")
    if any(row.range for row in draft.rows):
        dice, spans = _by_range(draft, dice)
    else:
        spans = _by_position(draft, dice)
    return Table(draft.name, tuple(Row(*span[:2], span.row.text) for span in spans), dice)


def _tidy(text: str) -> str:
    return " ".join(printable(text).split())


def _refusal(draft: Draft, row: DraftRow | None, cause: str) -> FileRefused:
    return refusal(draft.file, (row or draft).line, f"in '{draft.name[:LONGEST_NAME]}', {cause}")


def _check_name_and_size(draft: Draft) -> None:
    if not key_of(draft.name) or len(draft.name) > LONGEST_NAME:
        raise _refusal(draft, None, f"the name needs 1 to {LONGEST_NAME} letters or digits")
    if key_of(draft.name) in LISTS:
        raise _refusal(draft, None, "the name is that of one of your lists; choose another")
    if not 1 <= len(draft.rows) <= MOST_ROWS:
        cause = f"there are {len(draft.rows):,} rows; a table has from 1 to {MOST_ROWS:,}"
        raise _refusal(draft, None, cause)


def _check_text(draft: Draft, row: DraftRow) -> None:
    if not row.text:
        raise _refusal(draft, row, "this row has no result")
    if len(row.text) > LONGEST_ROW:
        raise _refusal(draft, row, f"this row is longer than {LONGEST_ROW:,} characters")
    if set(SLOT.sub("", row.text)) & set("{}"):
        raise _refusal(draft, row, "a brace has no partner; write {another table} or {2d6}")


def _by_position(draft: Draft, dice: str) -> list[_Span]:
    """Give each row of a plain list one total of the dice, or as many as its weight."""
    weights = [_weight(draft, row) for row in draft.rows]
    count = sum(weights)
    if count > MOST_ROWS:
        raise _refusal(draft, None, f"the weights come to {count:,}, and the most is {MOST_ROWS:,}")
    totals = list(range(1, count + 1)) if dice in ("", NO_DICE) else totals_of(dice)
    if count != len(totals):
        cause = (
            f"{dice} has {len(totals):,} totals, but the list has {counted(count, 'row')}; "
            "give each row a range, such as 1-3, or leave the dice out"
        )
        raise _refusal(draft, None, cause)
    ends = zip(accumulate(weights), weights, draft.rows, strict=True)
    return [_Span(totals[end - weight], totals[end - 1], row) for end, weight, row in ends]


def _weight(draft: Draft, row: DraftRow) -> int:
    written = row.weight.removesuffix(".0") or "1"
    if not (written.isdecimal() and len(written) < 7 and int(written)):
        raise _refusal(draft, row, f"the weight '{written}' is not a whole number from 1 up")
    return int(written)


def _by_range(draft: Draft, dice: str) -> tuple[str, list[_Span]]:
    spans = sorted((_span(draft, row) for row in draft.rows), key=lambda span: span[:2])
    if dice in ("", NO_DICE):
        spans = _with_zero_as_ten(spans)
        rolled = _dice_implied(draft, spans)
    else:
        rolled = dice
    if top := _TOP_FACE_OF_ZEROS.get(rolled):
        spans = _with_zero_on_top(spans, top)
    for before, after in pairwise(spans):
        if after.lowest <= before.highest:
            cause = f"{after.row.range} overlaps {before.row.range}, on line {before.row.line}"
            raise _refusal(draft, after.row, cause)
    _check_against_dice(draft, spans, rolled)
    return dice or rolled, spans


def _span(draft: Draft, row: DraftRow) -> _Span:
    if not (found := RANGE.fullmatch(row.range)):
        is_a_date = any(map(str.isdigit, row.range)) and set(row.range) & set("-/.")
        hint = (
            ". If a spreadsheet made a date of it, format the column as text" if is_a_date else ""
        )
        cause = f"'{row.range}' is not a range" if row.range else "this row has no range"
        raise _refusal(draft, row, f"{cause}; write 4, 1-3, 96-00 or 7+{hint}")
    first, last = found["first"], found["last"] or found["first"]
    lowest, highest = (int(each.replace("−", "-")) for each in (first, last))
    if highest == 0 and (lowest > 0 or len(last) > 1):  # as the dice show it: 9-0, 96-00, 00
        highest = 10 ** max(len(last), len(str(lowest)))
        lowest = lowest or highest
    if lowest > highest:
        raise _refusal(draft, row, f"the range {row.range} runs backwards")
    return _Span(
        -_NO_END if found["downward"] else lowest, _NO_END if found["upward"] else highest, row
    )


def _with_zero_as_ten(spans: list[_Span]) -> list[_Span]:
    """Read a table that runs from 0 to 9, or to 99, as one for a d10 or a d100."""
    top = spans[-1].highest + 1
    return _with_zero_on_top(spans, top) if top in _TOP_FACE_OF_ZEROS.values() else spans


def _with_zero_on_top(spans: list[_Span], top: int) -> list[_Span]:
    """Move the 0 of a table that starts there to the face which shows it, if that has no row."""
    first, *rest = spans
    if first.lowest != 0 or spans[-1].highest >= top:
        return spans
    remainder = [first._replace(lowest=1)] if first.highest else []
    return [*remainder, *rest, _Span(top, top, first.row)]


def _dice_implied(draft: Draft, spans: list[_Span]) -> str:
    lowest, highest = spans[0].lowest, max(span.highest for span in spans)
    if lowest == 1 and 2 <= highest <= MOST_SIDES and highest not in (66, 666):
        return f"1d{highest}"
    if dice := _USUAL_DICE.get((lowest, highest)):
        return dice
    cause = (
        f"the ranges, from {spans[0].row.range} to {spans[-1].row.range}, "
        "do not say which dice to roll; name them at the top, such as 2d6"
    )
    raise _refusal(draft, None, cause)


def _check_against_dice(draft: Draft, spans: list[_Span], dice: str) -> None:
    totals = totals_of(dice)
    # An open end says that the table is rolled with modifiers, which may reach any row.
    is_open = _NO_END in (-spans[0].lowest, spans[-1].highest)
    if is_open and len(totals) == totals[-1] - totals[0] + 1:
        lowest, highest = min(totals[0], spans[0].highest), max(totals[-1], spans[-1].lowest)
        totals = list(range(lowest, highest + 1))
    remaining = iter(spans)
    span, reached = next(remaining), set()
    for total in totals:
        while span.highest < total and span is not spans[-1]:
            span = next(remaining)
        if not span.lowest <= total <= span.highest:
            raise _refusal(draft, span.row, f"no row has {total}, which {dice} can come to")
        reached.add(span)
    for span in spans:
        if span not in reached:
            raise _refusal(draft, span.row, f"{dice} cannot come to {span.row.range}")
