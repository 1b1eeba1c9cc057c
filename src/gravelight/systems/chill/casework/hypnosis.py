"""Hypnosis as something that the party can try for itself."""

from collections.abc import Iterator
from functools import partial

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.systems.chill.casework.hypnotism import possible_patients, would_help
from gravelight.systems.chill.casework.use_base import CALM, CONTACT, REMEMBER
from gravelight.systems.chill.casework.uses import UseStep
from gravelight.systems.chill.rules.beings import Envoy


class _Hypnotise(UseStep):
    """Hypnotism between scenes, offered only if it would do someone good."""

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        worth_it = any(would_help(run, e, self.suggest) for e in possible_patients(run, envoy))
        return super().bar(run, envoy, id) if worth_it else "there is no one to hypnotise"

    def subject_key(self, run: Run) -> str:
        return "the party"

    def key(self, run: Run) -> str:
        return super().key(run) + ("" if self.suggest == REMEMBER else f" {self.suggest}")


_HYPNOTISE = _Hypnotise.model_construct(use="hypnotism")
_CALM = _Hypnotise.model_construct(use="hypnotism", suggest=CALM)
_CONTACT = _Hypnotise.model_construct(use="hypnotism", suggest=CONTACT)
ROUTINE, CALM_ROUTINE, CONTACT_ROUTINE = (_HYPNOTISE,), (_CALM,), (_CONTACT,)
_OPTIONS = (
    (_HYPNOTISE, Option("party:hypnotise", "Try hypnosis", advised=True)),
    (_CALM, Option("party:steady", "Hypnotise away cold feet", key="y", is_extra=True)),
    (_CONTACT, Option("party:contact", "Call up the other will", key="z", is_extra=True)),
)


def interludes(run: Run) -> Iterator[Option]:
    for step, option in _OPTIONS:
        if not step.obstacle(run):
            yield replace(option, explain=partial(step.forecast, run))
