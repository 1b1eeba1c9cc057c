"""Settles a case's truth, and then deals the clues that follow from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from gravelight.cases.pairing import Pairing
from gravelight.cases.parts import CANDIDATES, CIRCLES, NarrowingClue, Telling, loosely_ruled_out
from gravelight.cases.request import CaseError
from gravelight.cases.shelf import frame, lore
from gravelight.cases.slots import filled, name_slots
from gravelight.core.grammar import listed

_DECOYS = 4  # creatures that it is not
_FEWEST_SIGNS, _MOST_SIGNS = 4, 6
_SECRETS = 2
_INNOCENT_LIARS = (1, 1, 2)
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
    question: str  # that it bears on, or seems to
    id: str = ""  # given only by a plot, whose scenes name it
    sign: str = ""  # if it is truly the creature's work
    members: Sequence[str] = ()  # the people that it lists
    follows: "Clue | None" = None  # it can be found only after that one


@dataclass(frozen=True)
class Inference:
    needs: Sequence[Clue]
    question: str
    rules_out: Sequence[str]
    because: str  # empty for a sign, which the frame puts into words


@dataclass(frozen=True)
class FalseLead:
    seems: Clue
    explained: Clue
    because: str


@dataclass
class Deal:
    truth: Truth
    inferences: list[Inference] = field(default_factory=list)
    false_leads: list[FalseLead] = field(default_factory=list)
    asides: list[Clue] = field(default_factory=list)  # no inference needs these

    @property
    def clues(self) -> list[Clue]:
        false = (each for lead in self.false_leads for each in (lead.seems, lead.explained))
        needed = (each for inference in self.inferences for each in inference.needs)
        return [*needed, *false, *self.asides]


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
    dealt = Deal(truth, inferences, list(_false_leads(pairing, truth, random)))
    liars = random.sample(truth.innocents, random.choice(_INNOCENT_LIARS))
    for id in truth.suspects:
        _add_alibi(dealt, id, pairing, is_true=id not in (*liars, truth.culprit))
    return dealt


def _draw_truth(pairing: Pairing, random: Random) -> Truth:
    setting, plot = pairing.setting.keys, pairing.plot.keys
    others = [each for each in pairing.creatures if each != plot.creature]
    cast = random.sample(setting.suspects, len(setting.suspects))
    # Plots have the party go out to the prey, who so cannot keep their lodging.
    prey = min(cast, key=lambda id: setting.people[id].place == "lodging")
    bystander, culprit, *innocents = [id for id in cast if id != prey][: CANDIDATES + 1]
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

    own = [Clue(each, "what", id, each.sign) for id, each in pairing.plot.keys.signs.items()]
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
        local = pairing.setting.keys.signs.get(sign)
        telling = local if local and not revisited else random.choice(lore().signs[sign].tellings)
        dealt.append(Clue(telling, "what", sign=sign))
    return [*own, *dealt]


def _circles(pairing: Pairing, truth: Truth, random: Random) -> Iterator[Inference]:
    """Each circle leaves the culprit and one other, and a different other each time."""
    circles = pairing.setting.keys.circles
    ids = random.sample(list(dict.fromkeys(pairing.opening.circles or circles)), CIRCLES)
    for circle, left_in in zip(map(circles.__getitem__, ids), truth.innocents, strict=False):
        cleared = sorted(each for each in truth.innocents if each != left_in)
        named = cleared if circle.clears else [truth.culprit, left_in]
        members = random.sample([*named, random.choice([truth.prey, truth.bystander])], 3)
        trace = Clue(circle.trace, "who")
        names = Clue(circle.names, "who", members=members, follows=trace)
        yield Inference([trace, names], "who", cleared, circle.because)


def _add_alibi(dealt: Deal, id: str, pairing: Pairing, *, is_true: bool) -> None:
    """Add a suspect's account, the check of it, and their answer to being called a liar."""
    person, truth = pairing.setting.keys.people[id], dealt.truth
    alibi, words = person.alibi, filled(frame()["alibi"], name_slots("person", person))
    assert alibi
    account = Clue(Telling(**words["account"], text=alibi.says, by=id), "who")
    found = alibi if is_true else alibi.model_copy(update={"text": alibi.if_false})
    check = Clue(found, "who", follows=account)
    reply = alibi.stands_by if is_true else alibi.brazens if id == truth.culprit else alibi.owns_up
    pressed = Clue(Telling(**words["pressed"], text=reply, by=id), "who", follows=check)
    if is_true:
        dealt.inferences.append(Inference([account, check], "who", [id], words["true"]))
        dealt.asides.append(pressed)
    else:
        guilty = id == truth.culprit
        because = f"{alibi.because} {words['guilty' if guilty else 'innocent']}"
        cleared = sorted(truth.innocents) if guilty else [id]
        dealt.inferences.append(Inference([account, check, pressed], "who", cleared, because))


def _narrowing(
    question: str, clues: Mapping[str, NarrowingClue], candidates: Sequence[str], answer: str
) -> Iterator[Inference]:
    for each in (each for each in clues.values() if answer in each.fits):
        rules_out = [id for id in candidates if id not in each.fits]
        clue = Clue(each, question)
        key = [Clue(each.key, question, follows=clue)] if each.key else []
        yield Inference([clue, *key], question, rules_out, each.because)


def _false_leads(pairing: Pairing, truth: Truth, random: Random) -> Iterator[FalseLead]:
    """The culprit is as likely as anyone to have a secret that is beside the point."""
    setting = pairing.setting.keys
    for id in random.sample(truth.suspects, _SECRETS):
        if secret := setting.people[id].secret:
            seems, title = Clue(secret, "who"), frame()["lines"]["admits"]
            admission = Telling(title=title, label=secret.ask, text=secret.admits, by=id)
            yield FalseLead(seems, Clue(admission, "who", follows=seems), secret.because)
    true_signs = lore().creatures[truth.creature].signs
    if oddities := [each for each in setting.oddities.values() if each.sign not in true_signs]:
        oddity = random.choice(oddities)
        seems = Clue(oddity.seems, "what")
        yield FalseLead(seems, Clue(oddity.explained, "what", follows=seems), oddity.because)


def names_of(ids: Sequence[str], pairing: Pairing) -> str:
    return listed([pairing.setting.keys.people[each].short_name for each in ids]) if ids else ""
