"""Cuts a bot's wandering game down to a short one that shows the same thing."""

from collections.abc import Callable
from itertools import pairwise

from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.engine.menus import AT_WILL

Shows = Callable[[BotGame], bool]
_MOST_REPLAYS = 60  # each opening of the menu for acting at will counts as one more


def shortened(game: BotGame, shows: Shows) -> BotGame:
    """Replay a game only until it `shows`, leaving out each detour that it can do without."""

    def replay(answers: list[str]) -> BotGame:
        return BotGame(game.adventure, game.party, game.seed, game.point).replay(answers, shows)

    # Acting at will is the slowest thing to replay, and is seldom needed.
    best = replay(_without_ventures(game.answers))
    if AT_WILL.id in game.answers and not shows(best):
        best = replay(game.answers)
    failed: set[tuple[int, int]] = set()
    budget = _MOST_REPLAYS
    while budget > 0:
        detour = next((each for each in _detours(best) if each not in failed), None)
        if detour is None:
            break
        start, end = detour
        attempt = replay(best.answers[:start] + best.answers[end:])
        budget -= 1 + attempt.answers.count(AT_WILL.id)
        if shows(attempt):
            best, failed = attempt, {each for each in failed if each[1] <= start}
        else:
            failed.add(detour)
    return best


def _without_ventures(answers: list[str]) -> list[str]:
    """Leave out each opening of the menu for acting at will, and what was picked from it."""
    return [each for last, each in pairwise(["", *answers]) if AT_WILL.id not in (last, each)]


def _detours(game: BotGame) -> list[tuple[int, int]]:
    """Find stretches of answers that come back to the node where they began, the longest first."""
    visits: dict[str, list[int]] = {}
    for turn, node in game.stops.items():
        visits.setdefault(node, []).append(turn)
    spans = {
        span
        for turns in visits.values()
        for start, after in pairwise(turns)
        for span in ((start, after), (start, turns[-1]), (turns[0], after))
    }
    return sorted(spans, key=lambda span: (span[0] - span[1], span))
