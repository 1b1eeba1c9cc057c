"""Chooses a case's setting, date, opening and plot: those that a roster has had least lately."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from random import Random
from typing import get_args

from gravelight.cases.history import at_large, least_lately
from gravelight.cases.parts import Opening, Plot, Setting
from gravelight.cases.party import eras_of
from gravelight.cases.request import CaseError, Request
from gravelight.cases.shelf import Part, Shelf, lore
from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion
from gravelight.storage.case_files import CaseFile, Era, dateline

_REST = timedelta(weeks=3)  # from the start of one case to the earliest start of the next
_OFFERS = 3
_RETURNS = 0.4  # the share of cases that are the work of a creature that has followed the party
_SEASON_SLACK = 60  # days: a setting this much further from its season may still come first
_LAST_START = 24  # of a month, so that the whole case falls within it
_RESTED_CREATURES = 2  # those of the last cases are neither the answer nor offered as one
_MOST_LEFT_OUT = 3  # of the creatures that might be offered: enough must remain for a fair deal


@dataclass(frozen=True)
class Pairing:
    setting: Part[Setting]
    opening_id: str
    begins: date
    plot: Part[Plot]
    creatures: Sequence[str]  # all that it might have been, for what a player knows
    followed_by: CaseFile | None = None  # whose creature got away, and may or may not be this one

    @property
    def opening(self) -> Opening:
        return self.setting.keys.openings[self.opening_id]

    @property
    def place(self) -> str:
        return f"{self.setting.keys.words.town}, {self.setting.keys.country}"

    @property
    def dateline(self) -> str:
        return dateline(self.place, self.begins)

    @property
    def record(self) -> CaseFile:
        """Its file, as far as that is known before the case is dealt."""
        return CaseFile(
            title=self.opening.title,
            place=self.place,
            begins=self.begins,
            era=self.setting.keys.era,
            setting=self.setting.id,
            opening=self.opening_id,
            plot=self.plot.id,
            creature=self.plot.keys.creature,
            dead=self.opening.dead.short_name,
        )


def choose_pairing(request: Request, shelf: Shelf) -> Pairing:
    return pairings_on_offer(request, shelf, 1)[0]


def pairings_on_offer(request: Request, shelf: Shelf, most: int = _OFFERS) -> list[Pairing]:
    """Choose cases to pick from: in different settings if possible, and at first in both eras."""
    random = Random(f"pairing {request.seed} {len(request.past)}")
    settings, offers = settings_for(request, shelf), list[Pairing]()
    while len(offers) < most:
        offered = [each.setting for each in offers]
        eras = {each.keys.era for each in offered}
        among = (
            [each for each in settings if each.keys.era not in eras]
            or [each for each in settings if each not in offered]
            or [each for each in settings if offered.count(each) < len(each.keys.openings)]
        )
        if not among:
            break
        offers.append(_pairing(request, shelf, among, offers, random))
    return offers


def _pairing(
    request: Request,
    shelf: Shelf,
    settings: Sequence[Part[Setting]],
    offers: Sequence[Pairing],
    random: Random,
) -> Pairing:
    """The opening is chosen before the plot, so that it can tell nothing of it."""
    past = request.past
    settings = least_lately(settings, lambda each: each.id, [each.setting for each in past])
    starts = {each.id: _start(each.keys, past, random) for each in settings}
    if past:
        setting = min(
            settings, key=lambda e: starts[e.id] + timedelta(random.randrange(_SEASON_SLACK))
        )
    else:
        setting = random.choice(settings)
    had = [*past, *(each.record for each in offers)]
    opened = [each.opening for each in had if each.setting == setting.id]
    opening = random.choice(least_lately(setting.keys.openings, str, opened))

    rested = {each.creature for each in past[-_RESTED_CREATURES:]}
    plots = _plots_for(request, shelf, setting)
    old = _follower(past, shelf, setting.id)
    same = [each for each in plots if old and each.id == old.plot]
    loose = {each.creature for each in at_large(past)}
    others = [each for each in plots if each.keys.creature not in loose]
    plots = same if same and (random.random() < _RETURNS or not others) else others or plots
    plots = [each for each in plots if each.keys.creature not in rested] or plots
    plots = least_lately(plots, lambda each: each.id, [each.plot for each in past])
    # A creature with two plots is no likelier than one with one.
    shares = Counter(each.keys.creature for each in plots)
    [plot] = random.choices(plots, [1 / shares[each.keys.creature] for each in plots])
    kept = (plot.keys.creature, old.creature if old else "")
    left_out = [each for each in _unlikely(past, shelf, setting) if each not in kept]
    creatures = [each for each in lore().creatures if each not in left_out[:_MOST_LEFT_OUT]]
    if old and plot.id != old.plot and plot.keys.creature == old.creature:
        old = None  # one more of its kind could only mislead
    return Pairing(setting, opening, starts[setting.id], plot, creatures, old)


def _unlikely(past: Sequence[CaseFile], shelf: Shelf, setting: Part[Setting]) -> list[str]:
    """List the creatures that a player could rule out with no clue, the plainest first."""
    plots = shelf.plots_for(setting)
    due = least_lately(plots, lambda each: each.id, [each.plot for each in past])
    here, due_here = ({each.keys.creature for each in among} for among in (plots, due))
    met = [each.creature for each in reversed(past)]
    absent = [each for each in lore().creatures if each not in here]
    spent = [each for each in met if each not in due_here]
    return list(dict.fromkeys([*met[:_RESTED_CREATURES], *absent, *spent]))


def _follower(past: Sequence[CaseFile], shelf: Shelf, setting: str) -> CaseFile | None:
    """Return the case of the creature that has been at large the longest, after a case's grace."""
    elsewhere = (e for e in at_large(past) if e.setting != setting and e.plot in shelf.plots)
    known = (each for each in elsewhere if each.creature in lore().creatures)
    return next((each for each in known if each is not past[-1]), None)


def settings_for(request: Request, shelf: Shelf) -> list[Part[Setting]]:
    """List those that can meet the request. Raises CaseError if there are none."""
    asked = {
        "era": (request.era, get_args(Era)),
        "creature": (request.creature, lore().creatures),
        "setting": (request.setting, shelf.settings),
        "plot": (request.plot, shelf.plots),
    }
    for noun, (name, known) in asked.items():
        if name and name not in known:
            hint = suggestion(name, known) or f"; use {listed(sorted(known), 'or')}"
            raise CaseError(f"no case has the {noun} '{name}'{hint}")
    era = request.era or (request.past[-1].era if request.past else "")
    settings = [
        each
        for each in shelf.settings.values()
        if era in ("", each.keys.era) and request.setting in ("", each.id)
        if _plots_for(request, shelf, each)
    ]
    if not settings:
        wanted = [f"the {noun} '{name}'" for noun, (name, _) in asked.items() if name]
        raise CaseError(f"no setting and plot go together with {listed(wanted or [era])}")
    eras = eras_of(request.party)
    settings = [each for each in settings if each.keys.era in eras] or settings
    ids = {each.id for each in request.party}  # which no one in a case may share
    return [each for each in settings if ids.isdisjoint(each.keys.people)] or settings


def _plots_for(request: Request, shelf: Shelf, setting: Part[Setting]) -> list[Part[Plot]]:
    return [
        each
        for each in shelf.plots_for(setting)
        if request.creature in ("", each.keys.creature) and request.plot in ("", each.id)
    ]


def _start(setting: Setting, past: Sequence[CaseFile], random: Random) -> date:
    if past:
        return _monday_in(setting.months, past[-1].begins + _REST)
    year, month = lore().first_year[setting.era], random.choice(setting.months)
    return _monday_in(setting.months, date(year, month, random.randint(1, 14)))


def _monday_in(months: Collection[int], earliest: date) -> date:
    """Every case begins on a Monday, so that its prose can name the days."""
    days = (earliest + timedelta(each) for each in count())
    return next(d for d in days if d.weekday() == 0 and d.month in months and d.day <= _LAST_START)
