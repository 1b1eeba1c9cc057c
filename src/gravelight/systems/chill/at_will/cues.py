"""The words by which a player can call for each of CHILL's attempts."""

from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.wording import Cues, phrases, verbs_for
from gravelight.engine.run import Run
from gravelight.story.validation.attempts import ANY_TOPIC
from gravelight.systems.chill import bestiary, goods
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.people.acquaintance import being

_ABOUT_GOODS = ("buy", "save-gear")


def verbs(attempt: str) -> list[str]:
    return [*verbs_for(attempt), *phrases(DATA["at_will.toml"]["verbs"].get(attempt, ""))]


def name_of(run: Run, attempt: str, id: str) -> str:
    """Return the name of whatever an attempt is about, or nothing if it is no thing or topic."""
    tables = run.adventure.system_tables
    if attempt not in _ABOUT_GOODS:
        if id in tables["items"]:
            return str(tables["items"][id].name)
        if id in tables["subjects"]:
            return str(tables["subjects"][id].title)
        if id in tables["people"]:
            return being(run, id).short_name
        if id in run.adventure.context.names["creatures"].ids:
            return bestiary.creature(run.adventure, id).name
    return goods.name_of(id) if id in goods.prices() else ""


def called(run: Run, attempt: str, id: str) -> list[str]:
    return [id, name_of(run, attempt, id), *answers.other_names(run, id)]


def of(run: Run, aim: Aim, label: str) -> Cues:
    whom = being(run, aim.to).short_name if aim.to else ""
    is_open = aim.about == ANY_TOPIC
    what = "" if is_open or not aim.about else name_of(run, aim.attempt, aim.about) or label
    heading = DATA["at_will.toml"].get(aim.attempt, {})
    title = heading.get("asking" if aim.about else "label", heading.get("label", label))
    return Cues(
        " · ".join(dict.fromkeys(filter(None, (title, whom, what)))),
        verbs(aim.attempt) or [aim.attempt, label],
        called(run, "talk", aim.to) if aim.to else (),
        [what, *called(run, aim.attempt, aim.about)] if what else (),
        takes_any_topic=is_open,
    )
