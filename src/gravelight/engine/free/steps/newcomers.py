"""Adding a person, a thing or a creature to the game by name."""

from typing import Any

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import capitalised
from gravelight.core.line_prompt import ASIDE
from gravelight.core.matching import nearest
from gravelight.core.safe_text import slug
from gravelight.engine.free.command import add_entries
from gravelight.engine.free.steps.forms import Form, Forms
from gravelight.engine.free.steps.keys import Key
from gravelight.engine.free.steps.values import ids_in
from gravelight.engine.free.withheld import is_secret
from gravelight.engine.run import Run

LONGEST_NAME = 60


def add(run: Run, form: Form, name: str, table: dict[str, Any]) -> str:
    """Add a table, or more keys to one that was added before. Return its id."""
    id, section = slug(name), form.section
    if not id or len(name) > LONGEST_NAME:
        raise BadAnswer(f"a name needs a letter or a digit, and at most {LONGEST_NAME} characters")
    if is_secret(run, id):  # the player's own is not the case's, and a refusal would be a clue
        id += "-2"
    is_known = id in (run.state.improvised or {}).get(section, ())
    if not is_known and run.adventure.context.names[section].find(id):
        raise BadAnswer(f"the rules have a '{id}' already; choose another name")
    if is_known:
        changed = {key: value for key, value in table.items() if form.defaults.get(key) != value}
        table = {**run.adventure.context.raw(section, id), **changed}
    keys = run.adventure.context.vocabulary.tables[section].key_names()
    is_one_proper_name = form.on_mention == "capitalised" and name.istitle() and name.isalpha()
    if is_one_proper_name and "short_name" in keys:
        table = {"short_name": name, **table}  # or Yusuf would be "the yusuf"
    sections = {section: {id: table}}
    if brings := form.brings:
        tables = enumerate(brings["tables"], 1)
        sections[brings["section"]] = {f"{id}-{n}": {brings["key"]: id, **e} for n, e in tables}
    add_entries(run, sections)
    run.note(f"{'Changed' if is_known else 'New'} {form.word}: {name}.", topic=ASIDE)
    return id


def introduce(run: Run, forms: Forms, key: Key, name: str) -> str | None:
    """Add what a command has named for the first time, unless it looks like a slip."""
    form = forms.made_on_mention(key.sections)
    if not form or not any(map(str.isalpha, name)):
        return None
    is_a_slip = " " not in name and nearest(name, ids_in(run, form.section))
    if is_a_slip:
        message = f"there is no {form.word} '{name}'; did you mean '{is_a_slip}'?"
        raise BadAnswer(f"{message} For a new one, first type: {form.word} {name}")
    if form.on_mention == "capitalised" and name == name.lower() != name.upper():
        raise BadAnswer(f"there is no {form.word} '{name}'; give someone new a capital letter")
    name = capitalised(name)
    return add(run, form, name, {**form.defaults, form.slots[0]: name})
