"""A new envoy's name, language and background."""

from functools import partial

from gravelight.core.grammar import short_name_of
from gravelight.core.prompts import Option
from gravelight.engine.menus import BACK, any_of, choose, option
from gravelight.systems.chill.careers.catalog import NAME_LISTS
from gravelight.systems.chill.careers.draft import Draft
from gravelight.systems.chill.catalog import SKILLS
from gravelight.systems.chill.rules.beings import ENGLISH
from gravelight.systems.chill.rules.careers.creation import OLDEST, YOUNGEST
from gravelight.systems.chill.tables import NATIVE_LANGUAGES, Background

_USUAL_AGES = range(21, 56)
_TIES = ("loss", "fear", "bond")  # which are given on the roster
_LABELS = {"means": "Means and standing"}


def ask_language(draft: Draft, *, offer_chance: bool = True) -> None:
    ask = draft.choose if offer_chance else partial(choose, draft.wizard)
    others = [option(id, SKILLS[id].name) for id in NATIVE_LANGUAGES if id != ENGLISH]
    first = [option(ENGLISH, "English"), option("other", "Another…", "English then costs a point")]
    while ask("Native language", first, ENGLISH) != ENGLISH:
        if (id := choose(draft.wizard, "Which language?", [*others, BACK], BACK.id)) != BACK.id:
            draft.change(native=id)
            return


def ask_name(draft: Draft) -> None:
    sex = any_of(draft.wizard, ("female", "male"))
    name = draft.write(
        "Name",
        f"{any_of(draft.wizard, NAME_LISTS[sex])} {any_of(draft.wizard, NAME_LISTS['family'])}",
    )
    draft.change(name=name, short_name=short_name_of(name))
    follows_it = draft.envoy.skill(draft.calling.skills[0]) is not None
    draft.change(calling=draft.write("Profession", draft.calling.name if follows_it else ""))
    if draft.by_chance:
        background = {"age": str(any_of(draft.wizard, _USUAL_AGES)), "sex": sex}
        background |= {"education": draft.calling.education} if follows_it else {}
        draft.change(background=background, about=any_of(draft.wizard, NAME_LISTS["histories"]))


def ask_background(draft: Draft) -> None:
    """Offer the optional details of a background, until the player is done."""
    while not draft.by_chance:
        draft.show()
        known = {**draft.envoy.background, "history": draft.envoy.about}
        keys = (*(each for each in Background.key_names() if each not in _TIES), "history")
        labels = {key: _LABELS.get(key, key.capitalize()) for key in keys}
        options = [option(key, label, known.get(key, "")) for key, label in labels.items()]
        options.append(Option("done", "Done: the envoy is ready", key="d"))
        key = choose(draft.wizard, "Any background?", options, "done")
        if key == "done":
            return
        if key == "history":
            draft.change(about=draft.write("Their story, in a line or two"))
            continue
        is_age = key == "age"
        known[key] = (
            str(draft.number("Age", YOUNGEST, OLDEST)) if is_age else draft.write(labels[key])
        )
        draft.change(background={k: known[k] for k in Background.key_names() if known.get(k)})
