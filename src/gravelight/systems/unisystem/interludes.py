"""What the party can do for itself between scenes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from gravelight.core.grammar import listed
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.engine.menus import interlude
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import DAY, HOUR, Span
from gravelight.story.validation.steps import Step
from gravelight.systems.unisystem.rules import drama, hazards, injury, magic, medicine
from gravelight.systems.unisystem.rules.gear import Spell
from gravelight.systems.unisystem.rules.scene import Figure, Scene
from gravelight.systems.unisystem.steps import cast
from gravelight.systems.unisystem.steps.health import RestStep, TreatStep
from gravelight.systems.unisystem.world import edit_scene, view_scene, world

_SAFE = Fraction(7, 10)  # a healing spell's odds of no side effect


def has_nothing_pending(run: Run) -> bool:
    return not world(run).scare and not any(
        hero.body.damage or hero.castings or hero.bonds or hero.illness or not hero.standing
        for hero in world(run).party
    )


def _names(figures: Sequence[Figure]) -> str:
    return listed([each.name for each in figures])


def _badly_hurt(scene: Scene) -> list[Figure]:
    hurt = (e for e in scene.heroes if 3 * e.body.damage >= e.body.full or e.body.penalty)
    return sorted(filter(drama.can_be_okay, hurt), key=lambda each: each.body.life)


def _revivable(scene: Scene) -> list[Figure]:
    return [each for each in scene.heroes if medicine.can_be_resuscitated(each.body, scene.now)]


def _healer(scene: Scene) -> tuple[Fraction, Figure, Spell] | None:
    """Return the best odds, caster and spell for healing, if anyone is hurt enough to need it."""
    worst = max(each.body.damage for each in scene.heroes if not each.body.dead)
    ways = [
        (magic.casting(each.hero, spell).odds(spell.power), each, spell)
        for each in scene.heroes
        for spell in each.kit.spells
        if each.being.standing and spell.effect == "heal" and 2 * worst >= spell.amount
    ]
    return max((way for way in ways if way[0]), key=lambda w: w[0], default=None)


def interludes(run: Run) -> Iterator[Option]:
    scene = view_scene(run)
    medic, alive = medicine.best_medic(scene), [e for e in scene.heroes if not e.body.dead]
    if medic and (patients := _revivable(scene)):
        odds = percent(medicine.doctoring(medic.hero, "").odds())
        terms = f"{medic.name} {odds}, and then a Survival Test"
        yield interlude("party:revive", f"Resuscitate {_names(patients)}", terms, advised=True)
    elif dead := list(filter(medicine.can_come_back, scene.heroes)):
        terms = drama.price(dead[0].hero, drama.RETURN_NOW)
        yield interlude("party:return", f"{drama.RETURN}: {dead[0].name}", terms, advised=True)
    for figure in _badly_hurt(scene)[:1]:
        wise = 2 * figure.body.damage >= figure.body.full
        terms = drama.okay_terms(figure.hero)
        yield interlude("party:okay", f"{drama.OKAY}: {figure.name}", terms, advised=wise)
    if medic is None:
        if alive:
            yield interlude(
                "party:wait", "Lie there until someone comes round", "an hour", advised=True
            )
        return
    if patients := [each for each in alive if medicine.wants_first_aid(each.body)]:
        odds = percent(medicine.doctoring(medic.hero, "").odds())
        yield interlude(
            "party:aid", f"First aid for {_names(patients)}", f"{medic.name} {odds}", advised=True
        )
    if healer := _healer(scene):
        chance, caster, spell = healer
        label = f"{spell.name}, on {cast.most_hurt(scene)[0].name}"
        terms = f"{caster.name} {percent(chance)} with no side effect"
        yield interlude("party:heal", label, terms, advised=chance >= _SAFE)
    if run.node.safe is not False and (tied := [each for each in alive if each.hero.bonds]):
        yield _untying(scene, tied)
    if run.node.safe and any(each.hero.castings or each.body.out for each in alive):
        yield interlude(
            "party:rest", "Rest for two hours", "ends the strain of casting", advised=True
        )
    if run.node.safe and any(each.body.damage or each.hero.illness for each in alive):
        terms = "Life Points equal to Constitution"
        yield interlude("party:care", "Spend a day in medical care", terms, advised=False)


def _free_hands(scene: Scene) -> bool:
    awake = (each.hero for each in scene.heroes if each.being.standing)
    return any(not (hero.bonds and hero.bonds.arms) for hero in awake)


def _untying(scene: Scene, tied: Sequence[Figure]) -> Option:
    odds = {e.name: hazards.escape_attempt(e.hero).odds() for e in tied if e.being.standing}
    terms = ", ".join(f"{name} {percent(each)}" for name, each in odds.items())
    terms = "someone has a hand free" if _free_hands(scene) else terms
    hopeful = _free_hands(scene) or any(odds.values())
    return interlude("party:untie", f"Get {_names(tied)} out of the ropes", terms, advised=hopeful)


def _untie(scene: Scene) -> None:
    scene.new_turn(medicine.MINUTE)
    awake = (each for each in scene.heroes if each.being.standing)
    tries = (hazards.slip_the_ropes(scene, e, hazards.escape_attempt(e.hero)) for e in awake)
    if _free_hands(scene) or any(tries):
        for figure in scene.heroes:
            figure.change(bonds=None)
        scene.note("The ropes are off.", "good")


def _revive(scene: Scene) -> None:
    for patient in _revivable(scene):
        if medic := medicine.best_medic(scene):
            medicine.resuscitate(scene, medic, patient)


def _return(scene: Scene) -> None:
    injury.come_back(scene, next(filter(medicine.can_come_back, scene.heroes)), drama.RETURN_NOW)


def _okay(scene: Scene) -> None:
    injury.be_okay(scene, _badly_hurt(scene)[0])


def _heal(scene: Scene) -> None:
    if healer := _healer(scene):
        _, caster, spell = healer
        cast.apply(
            scene, spell, magic.cast(scene, caster, spell, magic.casting(caster.hero, spell))
        )


class _Interlude(Action):
    rule: Callable[[Scene], None]

    def run(self, run: Run) -> None:
        with edit_scene(run) as scene:
            self.rule(scene)


_RULES = {"untie": _untie, "revive": _revive, "return": _return, "okay": _okay, "heal": _heal}
ROUTINES: Mapping[str, Sequence[Step]] = {
    **{f"party:{id}": [_Interlude.model_construct(rule=rule)] for id, rule in _RULES.items()},
    "party:aid": [TreatStep.model_construct(treat="each")],
    "party:wait": [RestStep.model_construct(rest=Span(HOUR))],
    "party:rest": [RestStep.model_construct(rest=Span(medicine.REST))],
    "party:care": [RestStep.model_construct(rest=Span(DAY), care=True)],
}
