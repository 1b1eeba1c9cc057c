"""Losing Life Points, staying awake and alive, and getting them back."""

from collections.abc import Callable, Iterator

from gravelight.core.beats import HEAVY_SHARE, Beat
from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.beings import Being, Body, Foe
from gravelight.systems.unisystem.rules.rolls import SUCCESS, Attempt, number, roll
from gravelight.systems.unisystem.rules.scene import Figure, Scene

MORTAL = -10  # Life Points at which death is in question
_OKAY, _FEAT = "okay", "feat"


def _endurance(being: Being, test: str, *words: str) -> Attempt:
    what = f"{being.short_name}'s {test} Test"
    attempt = being.attempt(what, "willpower", "constitution")
    if isinstance(being, Foe):
        attempt = replace(attempt, basis=f"Muscle and Brains {being.grit}", base=being.grit)
    return replace(attempt, key=test.lower(), words=(words[0], words[1]))


def consciousness(being: Being) -> Attempt:
    attempt = _endurance(being, "Consciousness", "awake", "out cold")
    return attempt.plus(("below 0", min(0, being.body.life)))


def survival(being: Being) -> Attempt:
    tens = max(0, -being.body.life) // 10
    attempt = _endurance(being, "Survival", "alive", "dead")
    return attempt.plus(("below 0", -tens), ("hard to kill", being.bonus("survival")))


def life_left(figure: Figure) -> str:
    return f"{number(figure.body.life)} of {figure.body.full} left"


def hurt(
    scene: Scene,
    figure: Figure,
    points: int,
    why: str = "",
    *,
    burn: bool = False,
    end: str = "",
    how: str = "",
) -> None:
    """Take Life Points away. `end` words a death that no doctor could undo, should this kill.

    `how` is a key of the story view's words, for harm that does not come of the last deed.
    """
    body = figure.body
    if points <= 0 or body.dead:
        return
    burns = body.burns + points if burn else body.burns
    figure.change_body(damage=body.damage + points, burns=burns, tended=False)
    loss = f"{figure.subject} loses {counted(points, 'Life Point')}{f' ({why})' if why else ''}"
    scene.note(f"{loss}: {life_left(figure)}.", "bad" if figure.is_hero else "good", "damage")
    is_heavy = figure.is_hero and points * HEAVY_SHARE >= body.full
    who = scene.called(figure.name)
    scene.referee.mark_also(Beat("harm", who, how, what="Life", amount=points, is_heavy=is_heavy))
    if figure.is_hero and figure.body.life <= 0 < body.life:
        scene.referee.mark_also(Beat("peril", who))
    if figure.body.life > 0:
        return
    if not figure.is_hero:
        _fell(scene, figure, end)
        return
    roll_to_survive(scene, figure, end)
    if figure.being.standing and not endure(scene, figure, consciousness, 0):
        black_out(scene, figure, why="spent")


def _fell(scene: Scene, figure: Figure, end: str) -> None:
    foe = figure.being
    assert isinstance(foe, Foe)
    life = foe.body.life
    if life <= dies_at(foe, past_help=bool(end)):
        die(scene, figure, end if life <= MORTAL else "")
    elif life <= drops_at(foe):
        if not foe.body.out:
            black_out(scene, figure, why="spent")
    elif not foe.body.out:
        roll(scene.referee, consciousness(foe))
        scene.mark("aside", figure.name, "keeps_coming")


def drops_at(foe: Foe) -> int:
    """Return the Life Points at which a foe's fixed total leaves it unconscious or dead."""
    return max(min(0, SUCCESS - 1 - foe.grit), dies_at(foe))


def dies_at(foe: Foe, *, past_help: bool = False) -> int:
    """Return the Life Points at which a foe dies. The undead and beheaded get no Survival Test."""
    if foe.undead:
        return 0
    return MORTAL if past_help else MORTAL * max(1, foe.grit - SUCCESS + 1)


def roll_to_survive(scene: Scene, figure: Figure, end: str = "") -> None:
    """Make the Survival Test, if it is due."""
    if not endure(scene, figure, survival, MORTAL):
        die(scene, figure, end)
    elif figure.body.life <= MORTAL and not figure.body.dying:
        figure.change_body(dying=True)
        scene.note(f"{figure.subject} is dying, and needs a doctor's hands.", "bad")


def endure(
    scene: Scene, figure: Figure, test: Callable[[Being], Attempt], due_at: int | None = None
) -> bool:
    """Make a Consciousness or Survival Test, and return whether it is passed.

    With `due_at`, it is made only at Life Points that low, so healing can head it off.
    """
    while due_at is None or figure.body.life <= due_at:
        attempt = test(figure.being)
        answer = _last_resort(scene, figure, attempt, may_heal=due_at is not None)
        if answer != _OKAY:
            boost = [drama.feat(scene, figure)] if answer == _FEAT else []
            passed = roll(scene.referee, attempt.plus(*boost)).levels > 0
            scene.mark("trial" if passed else "working", figure.name, attempt.key, what=attempt.key)
            return passed
        be_okay(scene, figure)
    return True


def _last_resort(scene: Scene, figure: Figure, attempt: Attempt, *, may_heal: bool) -> str:
    if not figure.is_hero or attempt.odds() == 1:
        return drama.ROLL
    hero, odds, boosted = figure.hero, attempt.odds(), drama.with_feat(attempt).odds()
    okay = may_heal and drama.can_be_okay(figure)
    matters = may_heal or attempt.key == "survival" or odds <= drama.IN_DOUBT
    feat = matters and drama.can_feat(figure) and boosted > odds
    if not (okay or feat):
        return drama.ROLL

    def options() -> Iterator[Option]:
        if okay:
            yield Option(_OKAY, drama.OKAY, explain=lambda: drama.okay_terms(hero))
        if feat:
            terms = f"{percent(boosted)} · {drama.price(hero)}"
            yield Option(_FEAT, drama.FEAT, explain=lambda: terms)
        yield Option(drama.ROLL, "Just roll", explain=lambda: percent(odds))

    worth_it = attempt.key == "survival" or odds < drama.IN_DOUBT or hero.drama > drama.RESERVE
    advice = _OKAY if okay else _FEAT if worth_it else drama.ROLL
    return scene.decide(attempt.what, options, lambda: advice)


def black_out(scene: Scene, figure: Figure, how: str = "is out cold", *, why: str) -> None:
    """`why` is a key of the story view's words."""
    figure.change_body(out=True, out_for=0)
    scene.note(f"{figure.subject} {how}.", "bad" if figure.is_hero else "good")
    scene.mark("fall", figure.name, "falls", ids=figure.word_ids, why=(why,))


def die(scene: Scene, figure: Figure, end: str = "") -> None:
    figure.change_body(dead=True, out=False, dying=False, died_at=None if end else scene.now)
    being = figure.being
    words = being.last_words if isinstance(being, Foe) else ""
    plain = f"{figure.subject} {end or 'is dead'}."
    scene.note(words or plain, "bad" if figure.is_hero else "good")
    ids = (*figure.word_ids, "last-words") if words or end else figure.word_ids
    scene.mark("fall", figure.name, "dies", what=words or plain, ids=ids)


def healed(body: Body, points: int) -> Body:
    """Return the body healed by these points, burns last. Above 0 Life Points, they wake."""
    damage = max(0, body.damage - points)
    life = body.full - damage
    return replace(
        body,
        damage=damage,
        burns=min(body.burns, damage),
        dying=body.dying and life <= MORTAL,
        out=body.out and life <= 0,
    )


def heal(scene: Scene, figure: Figure, points: int) -> None:
    was = figure.body
    if was.dead or not (points := min(points, was.damage)):
        return
    figure.change(body=healed(was, points))
    gain = counted(points, "Life Point")
    scene.note(f"{figure.subject} regains {gain}: {life_left(figure)}.", "good")
    scene.mark("gain", figure.name, what="Life", amount=points)
    if was.out and not figure.body.out:
        scene.note(f"{figure.subject} comes round.", "good")
        scene.mark("rise", figure.name)


def be_okay(scene: Scene, figure: Figure) -> None:
    drama.spend(scene, figure, drama.OKAY)
    figure.had_okay = True
    heal(scene, figure, drama.life_if_okay(figure.body) - figure.body.life)


def come_back(scene: Scene, figure: Figure, cost: int) -> None:
    drama.spend(scene, figure, drama.RETURN, cost)
    figure.change(body=Body(figure.body.full), illness=None, bonds=None, castings=0)
    scene.note(f"{figure.subject} is alive, and would rather not talk about it.", "good")
