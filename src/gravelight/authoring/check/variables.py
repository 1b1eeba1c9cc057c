"""Finds `set` and `add` in each other's place, overspending, and a comparison that never holds."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import cast

from gravelight.core.errors import Fault
from gravelight.core.matching import suggestion
from gravelight.story.load_result import LoadResult
from gravelight.story.references import Reference

_TESTS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le}
_TESTS |= {">": operator.gt, "<": operator.lt}
# A whole comparison is what stands between these two, with no sum on either side.
_BEFORE = re.compile(r"(?:^|[({]|\b(?:and|or|not|if))\s*$")
_AFTER = re.compile(
    r"\s*(?P<test>[=<>]=|[<>])\s*(?:(?P<number>-?\d{1,16})|'(?P<text>[^'\\]*)')"
    r"(?=\s*(?:$|[)}]|(?:and|or|else)\b))"
)
_SIGNED = re.compile(r"=\s*\+\d")  # TOML drops the sign, so it is looked for in the file


def misused_variables(loaded: LoadResult) -> Iterator[Fault]:
    has_signs = any(_SIGNED.search(file.text) for file in loaded.files)
    money = loaded.header.money if loaded.header else None
    for name, first in loaded.variables.items():
        uses = loaded.names.references["vars", name]
        if type(first) is int:
            most = getattr(loaded.tables["vars"].get(name), "max", None)
            is_bounded = bool(most) or (money is not None and money.variable == name)
            for use in (each for each in uses if each.mention.is_key):
                yield from _set_or_add(loaded, use, is_bounded=is_bounded, has_signs=has_signs)
            yield from _out_of_range(loaded, uses, most) if most else ()
            yield from _overspent(loaded, uses) if is_bounded and not most else ()
        elif type(first) is str and not loaded.faults:
            yield from _never_given(loaded, uses, first)


def _set_or_add(
    loaded: LoadResult, use: Reference, *, is_bounded: bool, has_signs: bool
) -> Iterator[Fault]:
    name = use.mention.id
    if use.key not in ("set", "add"):
        return
    value = use.table[use.key][name]
    written = str(value).strip()
    if use.key == "add":
        if not (found := re.fullmatch(rf"{name}\s*([-+])\s*(\d+)", written)):
            return
        amount = int(found[1] + found[2])
        message = f"this adds '{name}' to itself as well; write add.{name} = {amount}"
    else:
        change = written.lstrip("+ ")
        change = change if re.fullmatch(r"-?\d+", change) else f'"{change}"'
        message = f"'set' replaces the number; to change it by so much, write add.{name} = {change}"
    # Another variable's negative is no likely value for a number that starts above 0.
    taken = re.fullmatch(r"-\s*([\w.]+|\w*\(.*\))", written)
    is_by_name = taken and not taken[1].isdigit() and cast(int, loaded.variables[name]) > 0
    is_negative = taken and taken[1] != name and (is_bounded or is_by_name)
    is_sure = use.key == "add" or written.startswith("+") or is_negative
    for path, is_key, _ in loaded.names.places(use) if is_sure or has_signs else ():
        fault = loaded.fault(path, "set-or-add", message)
        if is_key and (is_sure or fault.excerpt.startswith("+", fault.column - 1)):
            yield fault


def _overspent(loaded: LoadResult, uses: Sequence[Reference]) -> Iterator[Fault]:
    """Find payments from money that a shop can use up, and that no condition ever asks about."""
    if loaded.faults or any(each.key in ("when", "if") for each in uses):
        return
    if not any(each.key == "buy" for each in loaded.context.recorder.references):
        return
    for use in (each for each in uses if each.key == "add" and each.mention.is_key):
        name = use.mention.id
        if found := re.fullmatch(r"-\s*([\w.]+)", str(use.table["add"][name])):
            message = (
                f"'{name}' can fall below 0, as only 'buy' checks that there is enough; "
                f"write when = \"{name} >= {found[1]}\" on the choice, or give the variable a 'max'"
            )
            for path, is_key, _ in loaded.names.places(use):
                yield from [loaded.fault(path, "unchecked-payment", message)] if is_key else ()


def _comparisons(uses: Sequence[Reference]) -> Iterator[tuple[Reference, re.Match[str]]]:
    """Yield each use that compares the variable with a fixed value."""
    for use in uses:
        text, part = use.mention.text, use.mention.part
        if part and (found := _AFTER.match(text, part.stop)) and _BEFORE.search(text[: part.start]):
            yield use, found


def _never_true(loaded: LoadResult, use: Reference, why: str) -> Iterator[Fault]:
    for path, _, part in loaded.names.places(use):
        yield loaded.fault(path, "never-true", f"this comparison is never true: {why}", part)


def _out_of_range(loaded: LoadResult, uses: Sequence[Reference], most: int) -> Iterator[Fault]:
    for use, found in _comparisons(uses):
        if found["number"]:
            name, limit, test = use.mention.id, int(found["number"]), _TESTS[found["test"]]
            if not any(test(each, limit) for each in (0, most, min(max(limit, 0), most))):
                end = f"{name} >= {most}" if limit > 0 else f"{name} <= 0"
                why = f"'{name}' stays from 0 to its 'max' of {most}; write {end}"
                yield from _never_true(loaded, use, why)


def _never_given(loaded: LoadResult, uses: Sequence[Reference], first: str) -> Iterator[Fault]:
    """Check a text that steps set only to fixed words. One that none sets may be a switch."""
    changes = [each for each in uses if not each.mention.part]
    if not changes or any(each.key != "set" for each in changes):
        return
    given = [first, *(" ".join(each.table["set"][each.mention.id].split()) for each in changes)]
    if any(re.search(r"[{}*\\]", each) for each in given):
        return
    for use, found in _comparisons(uses):
        if found["test"] == "==" and found["text"] and found["text"] not in given:
            hint = suggestion(found["text"], filter(None, given))
            why = f"no step sets '{use.mention.id}' to '{found['text']}'{hint}"
            yield from _never_true(loaded, use, why)
