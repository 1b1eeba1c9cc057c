"""Settles a case's truth, and then deals the clues that follow from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from gravelight.cases.pairing import Pairing
from gravelight.cases.parts import CANDIDATES, NarrowingClue, Telling, loosely_ruled_out
from gravelight.cases.request import CaseError
from gravelight.cases.shelf import lore
from gravelight.core.grammar import listed

_DECOYS = 4  # creatures that it is not
_FEWEST_SIGNS, _MOST_SIGNS = 4, 6
_SECRETS = 2
_TRIES = 200


@dataclass(frozen=True)
class Truth:
    creature: str
    decoys: Sequence[str]
    culprit: str
    innocents: Sequence[str]
    prey: str
    bystander: str
    lair: str
    means: str

    @property
    def suspects(self) -> list[str]:
        return sorted([self.culprit, *self.innocents])

    @property
    def creatures(self) -> list[str]:
        return sorted([self.creature, *self.decoys])


@dataclass(frozen=True, eq=False)
class Clue:
    telling: Telling
    id: str = ""  # given only by a plot, whose scenes name it
    sign: str = ""  # if it is truly the creature's work
    members: Sequence[str] = ()  # the people that it lists
    follows: "Clue | None" = None  # it can be found only after that one
    is_about_means: bool = False


@dataclass(frozen=True)
class Inference:
    needs: Sequence[Clue]
    question: str
    rules_out: Sequence[str]
    because: str  # empty for a sign, which the frame puts into words


@dataclass(frozen=True)
class FalseLead:
    seems: Clue
    because: str
    explained: Clue | None = None
    admitted_by: str = ""


@dataclass
class Deal:
    truth: Truth
    inferences: list[Inference] = field(default_factory=list)
    false_leads: list[FalseLead] = field(default_factory=list)

    @property
    def clues(self) -> list[Clue]:
        false = (each for lead in self.false_leads for each in (lead.seems, lead.explained) if each)
        return [*(each for inference in self.inferences for each in inference.needs), *false]


def deal(pairing: Pairing, random: Random, *, revisited: bool = False) -> Deal:
    """Deal so that two clues rule out each wrong answer, and no one clue rules out them all."""
    for _ in range(_TRIES):
        truth = _draw_truth(pairing, random)
        if signs := _signs(pairing, truth, random, revisited):
            break
    else:
        raise CaseError(f"the signs of the plot '{pairing.plot.id}' cannot be dealt fairly")
    setting, plot = pairing.setting.keys, pairing.plot.keys
    inferences = [
        *(Inference([each], "what", _lacking(each.sign, truth.decoys), "") for each in signs),
        *_circles(pairing, truth, random),
        *_narrowing("where", setting.lair_clues, list(setting.lairs), truth.lair),
        *_narrowing("how", plot.means_clues, list(plot.means), truth.means),
    ]
    return Deal(truth, inferences, list(_false_leads(pairing, truth, random)))


def _draw_truth(pairing: Pairing, random: Random) -> Truth:
    setting, plot = pairing.setting.keys, pairing.plot.keys
    others = [each for each in pairing.creatures if each != plot.creature]
    prey, bystander, culprit, *innocents = random.sample(setting.suspects, CANDIDATES + 2)
    lair, means = random.choice(list(setting.lairs)), random.choice(list(plot.means))
    decoys = random.sample(others, _DECOYS)
    return Truth(plot.creature, decoys, culprit, innocents, prey, bystander, lair, means)


def _lacking(sign: str, creatures: Sequence[str]) -> list[str]:
    return sorted(each for each in creatures if sign not in lore().creatures[each].signs)


def _signs(pairing: Pairing, truth: Truth, random: Random, revisited: bool) -> list[Clue]:
    """Return none if these decoys make it too easy, or too long."""

    def ruled_out(sign: str) -> int:
        return len(_lacking(sign, truth.decoys))

    def still_loose() -> list[str]:
        fits = (set(truth.decoys) - set(_lacking(each, truth.decoys)) for each in to_find)
        return loosely_ruled_out(truth.decoys, fits)

    own = [Clue(each, id, each.sign) for id, each in pairing.plot.keys.signs.items()]
    if any(ruled_out(each.sign) == _DECOYS for each in own):
        return []
    # One that only a scene of the plot shows may be missed, so it is not counted on.
    to_find = [each.sign for each in own if each.telling.at or each.telling.by]
    spare = [each for each in lore().creatures[truth.creature].signs if each not in to_find]
    spare = [each for each in spare if ruled_out(each) < _DECOYS]
    spare.sort(key=lambda each: ruled_out(each) + 2 * random.random())  # the vaguer, the better
    dealt = []
    while still_loose() or len(to_find) < _FEWEST_SIGNS:
        useful = [each for each in spare if not still_loose() or _lacking(each, still_loose())]
        if not useful or len(to_find) == _MOST_SIGNS:
            return []
        spare.remove(sign := useful[0])
        to_find.append(sign)
        dealt.append(Clue(_telling_of(sign, pairing, truth, random, revisited), sign=sign))
    return [*own, *dealt]


def _telling_of(
    sign: str, pairing: Pairing, truth: Truth, random: Random, revisited: bool
) -> Telling:
    """The setting's own words are best, unless their teller may die or they were read before."""
    local = pairing.setting.keys.signs.get(sign)
    if local and local.by != truth.prey and not revisited:
        return local
    return random.choice(lore().signs[sign].tellings)


def _circles(pairing: Pairing, truth: Truth, random: Random) -> Iterator[Inference]:
    """Each circle leaves the culprit and one other, and a different other each time."""
    circles = random.sample(list(pairing.setting.keys.circles.values()), len(truth.innocents))
    for circle, left_in in zip(circles, truth.innocents, strict=True):
        cleared = sorted(each for each in truth.innocents if each != left_in)
        named = cleared if circle.clears else [truth.culprit, left_in]
        members = random.sample([*named, random.choice([truth.prey, truth.bystander])], 3)
        needs = [Clue(circle.trace), Clue(circle.names, members=members)]
        yield Inference(needs, "who", cleared, circle.because)


def _narrowing(
    question: str, clues: Mapping[str, NarrowingClue], candidates: Sequence[str], answer: str
) -> Iterator[Inference]:
    for each in (each for each in clues.values() if answer in each.fits):
        rules_out = [id for id in candidates if id not in each.fits]
        clue = Clue(each, is_about_means=question == "how")
        yield Inference([clue], question, rules_out, each.because)


def _false_leads(pairing: Pairing, truth: Truth, random: Random) -> Iterator[FalseLead]:
    """The culprit is as likely as anyone to have a secret that is beside the point."""
    setting = pairing.setting.keys
    for id in random.sample(truth.suspects, _SECRETS):
        if secret := setting.people[id].secret:
            yield FalseLead(Clue(secret), secret.because, admitted_by=id)
    true_signs = lore().creatures[truth.creature].signs
    if oddities := [each for each in setting.oddities.values() if each.sign not in true_signs]:
        oddity = random.choice(oddities)
        seems = Clue(oddity.seems)
        yield FalseLead(seems, oddity.because, Clue(oddity.explained, follows=seems))


def names_of(ids: Sequence[str], pairing: Pairing) -> str:
    return listed([pairing.setting.keys.people[each].short_name for each in ids]) if ids else ""
