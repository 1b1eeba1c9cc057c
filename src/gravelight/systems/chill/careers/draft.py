"""An envoy who is being made, and the means to ask about them."""

from collections.abc import Iterable
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.prompts import NumberPrompt, Option, TextPrompt
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import any_of, choose
from gravelight.systems.chill.careers.catalog import CALLINGS
from gravelight.systems.chill.careers.worksheet import worksheet
from gravelight.systems.chill.rules.abilities import Abilities
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.body import Body

CHANCE = Option("chance", "Leave the rest to chance", key="r")
_BLANK = Envoy(
    id="", name="Envoy", short_name="", abilities=Abilities(), body=Body(0, 0), willpower=0
)


class Draft:
    """An unfinished envoy. Once `by_chance` is set, each question takes its advice unasked."""

    def __init__(self, wizard: WizardContext) -> None:
        self.wizard = wizard
        self.envoy = _BLANK
        self.by_chance = False
        self.calling = any_of(wizard, CALLINGS)  # what the advice makes of them
        self.show()

    def change(self, **changes: Any) -> None:
        self.envoy = replace(self.envoy, **changes)

    def show(self, remark: str = "") -> None:
        self.wizard.sheet = worksheet(self.envoy, remark)

    def choose(self, text: str, options: Iterable[Option], advice: str, remark: str = "") -> str:
        if not self.by_chance:
            self.show(remark)
            if (answer := choose(self.wizard, text, [*options, CHANCE], advice)) != CHANCE.id:
                return answer
            self.by_chance = True
        return advice

    def write(self, text: str, otherwise: str = "") -> str:
        if self.by_chance:
            return otherwise
        self.show()
        hint = f" (Enter for {otherwise})" if otherwise else ""
        return self.wizard.ask(lambda: TextPrompt(text + hint, default=otherwise))

    def number(self, text: str, lowest: int, highest: int) -> int:
        self.show()
        text = f"{text} ({lowest} to {highest:,})"
        return int(self.wizard.ask(lambda: NumberPrompt(text, lowest, highest)))
