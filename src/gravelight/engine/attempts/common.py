"""The attempts that several rule systems share, each rolled with the system's own check."""

from collections.abc import Callable, Iterator

from gravelight.core.prompts import Option
from gravelight.engine.attempts import showing
from gravelight.engine.attempts.recipes import SURE, Recipe, Recipes
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.waiting import Time
from gravelight.story.clock import HOUR, MINUTE, Span

HOURLY = AttemptKind(again=HOUR)
APPROACHES = {
    "talk": "Talk",
    "persuade": "Persuade",
    "lie": "Lie",
    "threaten": "Threaten",
    "size-up": "Size up",
}
_ONCE_EACH = AttemptKind(is_to_someone=True, is_local=False)


def dealings(
    speech: Callable[[Run, Aim], Action], insight: Callable[[Run, Aim], Action]
) -> dict[str, Recipe]:
    """Return the recipes that are tried on a person, given the checks to sway and to read them."""
    return {
        "talk": Recipe(AttemptKind(can_fail=False, is_to_someone=True, again=0), None, MINUTE),
        showing.SHOW: Recipe(showing.KIND, None, MINUTE),
        **dict.fromkeys(("persuade", "lie", "threaten"), Recipe(_ONCE_EACH, speech, MINUTE)),
        "size-up": Recipe(_ONCE_EACH, insight, MINUTE),
    }


def waiting(**times_of_day: int) -> Recipe:
    """Return the recipe for a wait: until the time of day that it is about, or else for an hour."""

    def step(run: Run, aim: Aim) -> Action:
        until = times_of_day.get(aim.about)
        return Time.model_construct(time=Span(HOUR) if until is None else Span(until, is_hour=True))

    return Recipe(SURE, step)


def waits(recipes: Recipes, run: Run, *times_of_day: str) -> Iterator[Option]:
    yield recipes.entry(run, Aim("wait"), "Wait a while")
    for each in times_of_day:
        yield recipes.entry(run, Aim("wait", about=each), f"Wait until {each}")
