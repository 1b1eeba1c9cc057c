"""Hypnosis as something that the party can try for itself."""

from collections.abc import Iterator
from functools import partial

from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.systems.chill.casework.healing_skills import possible_patients, secrets_of
from gravelight.systems.chill.casework.uses import UseStep
from gravelight.systems.chill.rules.beings import Envoy


class _Hypnotise(UseStep):
    """Hypnotism between scenes, offered only if someone has something hidden."""

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        worth_it = any(secrets_of(run, each) for each in possible_patients(run, envoy))
        return super().bar(run, envoy, id) if worth_it else "there is no one to hypnotise"

    def subject_key(self, run: Run) -> str:
        return "the party"


_HYPNOTISE = _Hypnotise.model_construct(use="hypnotism")
ROUTINE = (_HYPNOTISE,)


def interludes(run: Run) -> Iterator[Option]:
    if not _HYPNOTISE.obstacle(run):
        odds = partial(_HYPNOTISE.forecast, run)
        yield Option("party:hypnotise", "Try hypnosis", advised=True, explain=odds)
