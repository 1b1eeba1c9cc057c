"""Explains Crypt Crawl's rolls, works out their odds, and cues its lessons."""

from collections.abc import Collection, Iterator, Sequence

from gravelight.core.events import AnyRoll, Check, Event, Heading, Modifier, Note, Roll
from gravelight.core.grammar import listed
from gravelight.core.narration import signed
from gravelight.core.views import Chance, Dial, Lesson, Odds, Query, Section
from gravelight.engine.tutor import amount_rows, with_meaning
from gravelight.systems.cryptcrawl import reference
from gravelight.systems.cryptcrawl.names import DATA
from gravelight.systems.cryptcrawl.rules import odds, rolls
from gravelight.systems.cryptcrawl.rules.rolls import ATTACK, CONTEST
from gravelight.systems.cryptcrawl.rules.throws import TERRIBLE_TWO

Rows = Iterator[tuple[str, str]]

_BONUSES = range(-10, 41)
_BANDS = ((1, 4), (5, 9), (10, 19), (20, None))  # of damage


class CryptCrawlTutor:
    keys: Sequence[str] = (CONTEST, ATTACK)

    def dials(self, key: str) -> tuple[Dial, Dial]:
        own, other = ("Attack", "Defence") if key == ATTACK else ("Bonus", "Against")
        return Dial(own, _BONUSES), Dial(other, _BONUSES)

    def explain(self, roll: AnyRoll) -> Section:
        if isinstance(roll, Check):
            return Section(roll.what, tuple(_check_rows(roll)))
        if roll.topic in (rolls.INITIATIVE, rolls.MONSTERS_INITIATIVE):
            return Section(roll.what, tuple(_initiative_rows(roll)))
        if roll.topic is None and roll.dice.startswith("2d6"):
            # An older log's, which may be an initiative with a Streak, and so have no upper limit.
            faces = listed(list(map(str, roll.faces)))
            return Section(roll.what, (("Roll", f"{faces}."), ("Result", f"{roll.total}.")))
        return Section(roll.what, tuple(amount_rows(roll, DATA.gloss("rolls", roll.topic))))

    def query(self, check: Check | None) -> Query:
        return reference.query_for(check)

    def odds(self, query: Query) -> Odds:
        own, other = query.score, query.against
        if query.key == ATTACK:
            success = odds.of_damage(own, other)
            chances = [Chance("0", 1 - success, "no damage"), *_bands(own, other)]
        else:
            success = odds.of_winning(own, other)
            chances = [
                Chance("Win", success, "the player's total is higher"),
                Chance("Lose", 1 - success, "lower, a tie, or a Terrible Two"),
            ]
        chances.append(Chance("Streak", odds.of_a_streak(), "10 or more, on any one roll"))
        chances.append(Chance("Two", odds.of_a_terrible_two(), "a Terrible Two, on any one roll"))
        return Odds(success, tuple(chances), reference.table(query))

    def lessons(self) -> Sequence[Lesson]:
        return DATA.lessons

    def brings_up(self, event: Event) -> Collection[str]:
        match event:
            case Check(key=key):
                dice = {
                    "streaks": rolls.has_a_streak(event),
                    "twos": rolls.has_a_terrible_two(event),
                }
                return ["attacks" if key == ATTACK else "contests", *filter(dice.get, dice)]
            case Heading():  # each begins a round
                return ("actions",)
            case Note() | Roll():
                return DATA.cued_by(event.topic)
        return ()


def _bands(attack: int, defence: int) -> Iterator[Chance]:
    for least, most in _BANDS:
        or_more = odds.of_damage(attack, defence, least)
        exactly = or_more - (odds.of_damage(attack, defence, most + 1) if most else 0)
        yield Chance(f"{least}-{most}" if most else f"{least}+", exactly, "damage", or_more)


def _dice(sums: Sequence[int]) -> str:
    if len(sums) > 1:
        totals = listed(list(map(str, sums)))
        return (
            f"2d6 came to {totals}: a Streak, as each 10 or more rolls again. In all, {sum(sums)}."
        )
    return f"2d6 came to {sums[0]}" + (": a Terrible Two." if sums[0] == TERRIBLE_TWO else ".")


def _side(title: str, sums: Sequence[int], bonuses: Sequence[Modifier]) -> Rows:
    yield title, _dice(sums)
    for each in bonuses if sum(sums) != TERRIBLE_TWO else ():
        meaning = DATA.gloss("bonuses", each.topic or each.name)
        yield signed(each.amount), with_meaning(each.name, meaning)


def _check_rows(check: Check) -> Rows:
    own, other = (rolls.sums_of(check, side) for side in (rolls.OWN_DICE, rolls.OTHER_DICE))
    others = [
        Modifier(each.name.removeprefix(rolls.OTHER_BONUS), each.amount, each.topic)
        for each in check.figures
        if each.name.startswith(rolls.OTHER_BONUS)
    ]
    is_attack = check.key == ATTACK
    yield from _side("Attack" if is_attack else "Roll", own, check.modifiers)
    if other:
        yield from _side("Defence" if is_attack else "Against", other, others)
    twos = (sum(own) == TERRIBLE_TWO, sum(other) == TERRIBLE_TWO)
    yield "Result", f"{_why(check, *twos)}: {check.meaning}."


def _why(check: Check, own_two: bool, other_two: bool) -> str:
    against = check.score - check.margin
    if check.key == ATTACK:
        if own_two:
            return "A Terrible Two misses, and stuns the attacker"
        undefended = "A Terrible Two leaves no defence, and stuns. " if other_two else ""
        return f"{undefended}Damage is the attack, {check.score}, less the defence, {against}"
    if own_two and other_two:
        return "When both roll a Terrible Two, the player loses"
    if own_two or other_two:
        return "A Terrible Two loses, whatever is added to it"
    if not check.margin:
        return f"Both have {against}, and the game master has the ties"
    return f"{check.score} is {'more' if check.margin > 0 else 'less'} than {against}"


def _initiative_rows(roll: Roll) -> Rows:
    faces = roll.faces
    yield "Roll", _dice([sum(faces[at : at + 2]) for at in range(0, len(faces), 2)])
    if bonus := roll.total - sum(faces):
        yield signed(bonus), "their Initiative, with any Ace that is in play."
    yield "Result", f"{roll.total}. {DATA.gloss('rolls', roll.topic)}"
