"""What CHILL tells in free play, where an adventure would have its author's words."""

from gravelight.core.grammar import capitalised, counted
from gravelight.core.line_prompt import ASIDE
from gravelight.engine.run import Run
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.rules.people.attitudes import Attitude

_FILE = "unscripted.toml"


def tell_of_the_art(run: Run, discipline: str, *, worked: bool) -> None:
    if line := DATA[_FILE]["art"].get(discipline, {}).get("success" if worked else "failure"):
        _tell(run, line.format(who=run.actor.short_name), asks=worked)


def tell_of_a_find(run: Run, attempt: str) -> bool:
    """Tell that an attempt has found something. Return False if it is not one that finds things."""
    if line := run.script.is_free and DATA[_FILE]["found"].get(attempt):
        _tell(run, line.format(who=run.actor.short_name), asks=True)
    return bool(line)


def tell_of_facts(run: Run, subject: str, count: int) -> None:
    _tell(run, f"{subject}: the party finds out {counted(count, 'true thing')}.", asks=True)


def tell_of_service(run: Run, who: str, service: str) -> None:
    _tell(run, DATA[_FILE]["services"][service].format(who=who), asks=False)


def how_they_seem(run: Run, attitude: Attitude) -> str:
    own = DATA[_FILE]["attitudes"] if run.script.is_free else {}
    return str(own.get(attitude.id, attitude.seems))


def _tell(run: Run, result: str, *, asks: bool) -> None:
    run.note(capitalised(result))
    if asks:
        run.note(DATA[_FILE]["ask"], topic=ASIDE)
