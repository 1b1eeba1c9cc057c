"""The steps and built-ins for an envoy's career."""

from typing import cast

from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin
from gravelight.systems.chill import bestiary
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.rules.beings import Envoy


def _actor(run: Run) -> Envoy:
    return cast(Envoy, run.actor)


def _has_met(run: Run, id: str) -> bool:
    return bestiary.creature(run.adventure, id).kind in (*_actor(run).met, *_actor(run).beaten)


def _has_beaten(run: Run, id: str) -> bool:
    return bestiary.creature(run.adventure, id).kind in _actor(run).beaten


CHAPTER = Chapter(
    "glossary-careers.toml",
    steps={
        "award": "careers.awards:AwardStep",
        "insight": "careers.awards:InsightStep",
    },
    builtins={
        "actor.cases": Builtin(int, lambda run: len(_actor(run).cases)),
        "actor.has_pack": Builtin(bool, lambda run: _actor(run).pack),
        "actor.has_met": Builtin(bool, _has_met, "creatures"),
        "actor.has_beaten": Builtin(bool, _has_beaten, "creatures"),
    },
)
