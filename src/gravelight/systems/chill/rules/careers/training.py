"""What an envoy may learn, and its price in Insight Points."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, RANKS, Rank, Skill
from gravelight.systems.chill.rules.beings import ENGLISH, Envoy, ranks_in
from gravelight.systems.chill.rules.careers.creation import HIGHEST, LOWEST

RANK_PRICES: Mapping[Rank, int] = {"student": 500, "teacher": 750, "master": 1000}
POINT_PRICE, DISCIPLINE_PRICE = 500, 1000
MOST_POINTS_A_CASE = 5
BONUS_STEP, MOST_BONUS = 5, 50


def next_rank(envoy: Envoy, id: str) -> Rank:
    """Return the envoy's next rank in the skill. A Master stays one."""
    return RANKS[min(ranks_in(envoy, id), len(RANKS) - 1)]


@dataclass(frozen=True)
class TrainingRules:
    skills: Mapping[str, Skill]
    doubled: Collection[str]
    prerequisites: Mapping[str, Sequence[Mapping[str, Rank]]]
    forms: Mapping[str, Sequence[str]]

    def weight(self, id: str) -> int:
        """Return the skill points that a rank costs, which also multiply its price."""
        return 2 if id in self.doubled else 1

    def price(self, envoy: Envoy, id: str) -> int:
        return RANK_PRICES[next_rank(envoy, id)] * self.weight(id)

    def with_rank(self, envoy: Envoy, id: str, rank: Rank) -> Envoy:
        skills = {each.id: each for each in envoy.skills}
        skills[id] = replace(self.skills[id], rank=rank)
        return replace(envoy, skills=tuple(skills.values()))

    def lacks(self, envoy: Envoy, id: str) -> str:
        """Name the prerequisite that the envoy lacks for a skill, if any."""
        ways = self.prerequisites.get(id, ())
        if not ways or any(
            all(ranks_in(envoy, other) > RANKS.index(rank) for other, rank in way.items())
            for way in ways
        ):
            return ""
        needs = [f"{rank} in {self.skills[other].name}" for other, rank in ways[0].items()]
        return f"needs {listed(needs)}" + (", or the reverse" if len(ways) > 1 else "")

    def bar_to_rank(self, envoy: Envoy, id: str, highest: Rank = "master") -> str:
        """Say why the envoy cannot take the skill's next rank, however it is paid for."""
        if id == envoy.native:
            return "their native language"
        if ranks_in(envoy, id) > RANKS.index(highest):
            return f"already a {highest}"
        return self.lacks(envoy, id)

    def bar_to_discipline(self, envoy: Envoy, id: str) -> str:
        if envoy.discipline(id):
            return "already known"
        if not envoy.abilities.fit_for_the_art:
            return "needs Perception 60 and Willpower 50"
        begun = self._unfinished_forms(envoy)
        if begun and not any(id in self.forms[form] for form in begun):
            return f"all of {begun[0]} comes first"
        return ""

    def _unfinished_forms(self, envoy: Envoy) -> list[str]:
        known = {each.id for each in envoy.art}
        return [form for form, ids in self.forms.items() if 0 < len(known & {*ids}) < len(ids)]

    def objections(self, envoy: Envoy) -> Iterator[str]:
        """Yield whatever about the envoy no career could have led to."""
        for ability in ABBREVIATIONS:
            score, lowest = envoy.abilities.score(ability), lowest_score(ability)
            if not lowest <= score <= HIGHEST:
                yield f"{ability.capitalize()} is {score}, outside {lowest} to {HIGHEST}"
        for skill in envoy.skills:
            if lack := self.lacks(envoy, skill.id):
                yield f"{skill.name} {lack}"
        if envoy.native != ENGLISH and not envoy.skill(ENGLISH):
            yield "someone who was not raised in English needs it as a skill"
        if envoy.art and not envoy.abilities.fit_for_the_art:
            yield "the Art needs Perception 60 and Willpower 50"
        if len(self._unfinished_forms(envoy)) > 1:
            yield "one form of the Art must be complete before another is begun"

    def bar_to_buying_rank(self, envoy: Envoy, id: str) -> str:
        too_soon = "one rank a case" if id in envoy.bought else ""
        return (
            self.bar_to_rank(envoy, id) or too_soon or _unaffordable(envoy, self.price(envoy, id))
        )

    def bar_to_buying_discipline(self, envoy: Envoy, id: str) -> str:
        return self.bar_to_discipline(envoy, id) or _unaffordable(envoy, DISCIPLINE_PRICE)

    def buy_rank(self, envoy: Envoy, id: str) -> Envoy:
        trained = self.with_rank(envoy, id, next_rank(envoy, id))
        return _pay(trained, self.price(envoy, id), id)


def lowest_score(ability: str) -> int:
    """Return the lowest legal score. Luck can be spent, down to 0."""
    return 0 if ability == "luck" else LOWEST


def with_score(envoy: Envoy, ability: str, score: int) -> Envoy:
    """Set an ability. Current Stamina and Willpower move with their base scores."""
    gain = score - envoy.abilities.score(ability)
    envoy = replace(envoy, abilities=replace(envoy.abilities, **{ability: score}))
    if ability == "stamina":
        body = envoy.body
        return replace(
            envoy, body=replace(body, full=body.full + gain, stamina=body.stamina + gain)
        )
    return replace(envoy, willpower=envoy.willpower + gain) if ability == "willpower" else envoy


def bar_to_buying_point(envoy: Envoy, ability: str) -> str:
    if envoy.abilities.score(ability) >= HIGHEST:
        return f"{HIGHEST} is the most"
    if envoy.bought.count(ability) >= MOST_POINTS_A_CASE:
        return f"{MOST_POINTS_A_CASE} points a case"
    return _unaffordable(envoy, POINT_PRICE)


def buy_point(envoy: Envoy, ability: str) -> Envoy:
    raised = with_score(envoy, ability, envoy.abilities.score(ability) + 1)
    return _pay(raised, POINT_PRICE, ability)


def buy_discipline(envoy: Envoy, discipline: Skill) -> Envoy:
    return _pay(replace(envoy, art=(*envoy.art, discipline)), DISCIPLINE_PRICE, discipline.id)


def _unaffordable(envoy: Envoy, price: int) -> str:
    return f"costs {price:,}" if price > envoy.insight else ""


def _pay(envoy: Envoy, price: int, what: str) -> Envoy:
    return replace(envoy, insight=envoy.insight - price, bought=(*envoy.bought, what))
