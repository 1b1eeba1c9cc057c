"""Drama Points: what they buy, and when that is worth asking about."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from gravelight.core.grammar import counted, listed
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.systems.unisystem.rules.beings import Body, Hero
from gravelight.systems.unisystem.rules.rolls import Attempt, number
from gravelight.systems.unisystem.rules.scene import Figure, Scene

FEAT, OKAY, TWIST = "Heroic Feat", "I Think I'm Okay", "Plot Twist"
FURY, RETURN = "Righteous Fury", "Back From the Dead"
FEAT_BONUS, FURY_BONUS, FURY_COST = 10, 5, 2
RETURN_NOW, RETURN_SOON, RETURN_LATE = 10, 5, 1  # at once, in some weeks, or after a season
RESERVE = 5  # points that advice keeps back for staying alive
IN_DOUBT = Fraction(1, 2)  # odds at or below which a feat is offered unasked
ROLL = "roll"
POINTS = "Drama Point|Drama Points"  # as the story view counts them

Feat = tuple[str, int]


def price(hero: Hero, cost: int = 1) -> str:
    return f"{cost} of {counted(hero.drama, 'Drama Point')}"


def spend(scene: Scene, figure: Figure, use: str, cost: int = 1) -> None:
    figure.change(drama=figure.hero.drama - cost)
    scene.note(f"{use}: {figure.name} spends {counted(cost, 'Drama Point')}.", "good", "drama")
    scene.mark("aside", figure.name, "spends", what=use, amount=cost, price=POINTS)


def can_feat(figure: Figure) -> bool:
    return figure.is_hero and figure.hero.drama > 0 and not figure.had_feat


def feat(scene: Scene, figure: Figure) -> Feat:
    spend(scene, figure, FEAT)
    figure.had_feat = True
    return FEAT, FEAT_BONUS


def with_feat(attempt: Attempt) -> Attempt:
    return attempt.plus((FEAT, FEAT_BONUS))


def declare_feats(
    scene: Scene,
    text: str,
    rollers: Sequence[Figure],
    odds: Callable[[Figure, int], Fraction],
    doubt: Fraction = IN_DOUBT,
) -> dict[str, Feat]:
    """Ask who buys a Heroic Feat, before anyone rolls. `odds` takes a roller and a bonus."""
    bought = {figure.id: (FEAT, 0) for figure in rollers}

    def chance(figure: Figure) -> Fraction:
        return odds(figure, bought[figure.id][1])

    def keen() -> list[Figure]:
        able = (each for each in rollers if can_feat(each) and chance(each) <= doubt)
        return [each for each in able if odds(each, FEAT_BONUS) > chance(each)]

    def options() -> Iterator[Option]:
        chances = listed([f"{each.name} {percent(chance(each))}" for each in rollers])
        yield Option(ROLL, "Just roll", explain=lambda: chances)
        for each in keen():
            cost = f"{percent(odds(each, FEAT_BONUS))} · {price(each.hero)}"
            yield Option(f"feat:{each.id}", f"{FEAT} for {each.name}", explain=cost.__str__)

    def advice() -> str:
        rich = (each for each in keen() if each.hero.drama > RESERVE and chance(each) < IN_DOUBT)
        return next((f"feat:{each.id}" for each in rich), ROLL)

    while keen() and (answer := scene.decide(f"{text}: a {FEAT}?", options, advice)) != ROLL:
        chosen = next(each for each in rollers if answer == f"feat:{each.id}")
        bought[chosen.id] = feat(scene, chosen)
    return bought


def can_be_okay(figure: Figure) -> bool:
    body = figure.body
    return figure.hero.drama > 0 and body.damage > 0 and not (body.dead or figure.had_okay)


def life_if_okay(body: Body) -> int:
    return body.full - body.damage // 2


def okay_terms(hero: Hero) -> str:
    lives = f"Life Points {number(hero.body.life)} → {number(life_if_okay(hero.body))}"
    return f"{lives} · {price(hero)}"
