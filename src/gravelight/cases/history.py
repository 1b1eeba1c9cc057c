"""What a roster's past cases leave for the next: creatures at large, friends and gear."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from gravelight.storage.case_files import Acquaintance, CaseFile, Gear

_MOST_GEAR = 2  # for each envoy

T = TypeVar("T")


def at_large(past: Sequence[CaseFile]) -> list[CaseFile]:
    """List the cases whose creatures got away and have not been ended since, earliest first."""
    latest = {each.plot: each for each in past if each.report}
    return [each for each in past if latest.get(each.plot) is each and not each.is_won]


def friends(past: Sequence[CaseFile], setting: str) -> list[tuple[Acquaintance, CaseFile]]:
    """List those who could help from afar. In their own town they are part of the case."""
    found = {(e.setting, one.id): (one, e) for e in past for one in e.friends}
    return [each for (home, _), each in found.items() if home != setting]


def gear_of(past: Sequence[CaseFile], envoy: str) -> list[Gear]:
    """List what the envoy brought home from their last case, one of each kind of weapon."""
    reports = (each.report for each in reversed(past) if each.report)
    gear = next((one.gear for each in reports for one in each.party if one.id == envoy), [])
    return list({each.weapon: each for each in gear}.values())[-_MOST_GEAR:]


def least_lately(among: Iterable[T], id_of: Callable[[T], str], had: Sequence[str]) -> list[T]:
    """Return those that were never had, or else the one that was had longest ago."""
    last_had = {id: at for at, id in enumerate(had)}
    ages = [(last_had.get(id_of(each), -1), each) for each in among]
    return [each for age, each in ages if age == min(age for age, _ in ages)]
