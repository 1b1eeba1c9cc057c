"""A contest against the game master outside the rounds of a fight, with the offer of an Ace."""

from fractions import Fraction
from functools import partial

from gravelight.core.beats import Beat
from gravelight.core.frozen import replace
from gravelight.core.odds import percent
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.safe_text import slug
from gravelight.engine.run import Run
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.rules import odds, rolls
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import ACES, Card, charged, drain
from gravelight.systems.cryptcrawl.rules.contests import Roller, bonuses, game_master
from gravelight.systems.cryptcrawl.world import put


def best_card(warrior: Warrior, deed: str) -> Card | None:
    return next(iter(charged(warrior.hand, deed)), None)


def chance(warrior: Warrior, deed: str, difficulty: int, modifier: int = 0) -> Fraction:
    """Return the odds of winning the contest with the warrior's best Ace."""
    card = best_card(warrior, deed)
    return odds.of_winning(modifier + (card.bonus if card else 0), difficulty)


def outcome(result: rolls.Result) -> str:
    if result.won:
        return "streak" if result.own.streak else "success"
    return "mishap" if result.own.terrible else "failure"


def attempt(
    run: Run, warrior: Warrior, deed: str, difficulty: int, modifier: int = 0, *, words: str = ""
) -> rolls.Result:
    """Roll the contest. `words` is the id of the story view's words, if not the deed's."""
    name, title = warrior.short_name, catalog_of(run.adventure).deeds[deed]
    what = f"{name}: {title}"
    card = _choose_card(run, what, charged(warrior.hand, deed), difficulty, modifier)
    if card:
        put(run, replace(warrior, hand=drain(warrior.hand, card)))
    help = ("easier" if modifier > 0 else "harder", modifier)
    own = Roller(warrior.id, name, bonuses(help, card), is_players=True)
    result = rolls.contest(run, what, own, game_master(difficulty), "success", "failure")
    run.mark("trial", name, outcome(result), what=title, ids=(words or deed,))
    if card:
        run.mark_also(Beat("harm", name, what=ACES, amount=1))
    return result


def _choose_card(
    run: Run, what: str, cards: list[Card], difficulty: int, modifier: int
) -> Card | None:
    def odds_with(bonus: int) -> str:
        return percent(odds.of_winning(modifier + bonus, difficulty))

    def prompt() -> OptionPrompt:
        plays = (
            Option(id, f"Play {card}", explain=partial(odds_with, card.bonus), sensible=True)
            for id, card in by_id.items()
        )
        keep = Option("no-ace", "No Ace", explain=partial(odds_with, 0))
        return OptionPrompt(f"{what}. Drain an Ace?", (*plays, keep), lambda: next(iter(by_id)))

    by_id = {slug(str(card)): card for card in cards}
    return by_id.get(run.ask(prompt)) if cards else None
