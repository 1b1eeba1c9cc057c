"""A character half made, or a rest half taken, goes on where it stopped."""

import pytest

from gravelight import GravelightError
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.party import creation
from gravelight.engine.registry import find_system, installed_systems
from gravelight.engine.wizard import dice_apart
from gravelight.play.drafts import Draft, drafts_in
from gravelight.storage.characters import Character


def new_character(saves, system, **how):
    wizard = creation(find_system(system), dice_apart(5), ["taken"], **how)
    return Draft.of_new_characters(saves.folder, system, wizard, ["taken"])


def answer(draft):
    prompt = draft.wizard.prompt
    draft.wizard.answer(prompt.options[0] if isinstance(prompt, OptionPrompt) else "Ada")
    draft.keep()
    draft.release()


@pytest.mark.parametrize("system", installed_systems())
def test_a_half_made_character_has_the_same_rolls_and_the_same_question(saves, system):
    draft = new_character(saves, system)
    draft.keep()
    assert drafts_in(saves.folder) == {}
    answer(draft), answer(draft)
    assert drafts_in(saves.folder) == {draft.path: "A new character"}
    again = Draft.read(draft.path).wizard
    assert (again.page, again.prompt) == (draft.wizard.page, draft.wizard.prompt)


def test_a_finished_draft_goes_on_the_roster_and_is_gone(saves):
    draft = new_character(saves, "chill")
    draft.wizard.answer("random")
    draft.keep()
    with pytest.raises(GravelightError, match="open in another window"):
        Draft.read(draft.path)
    draft.release()
    (made,) = Draft.read(draft.path).finish(saves.roster)
    assert list(saves.roster.read().living.values()) == [made]
    assert made.member == draft.wizard.result
    assert drafts_in(saves.folder) == {}


def test_a_rest_is_kept_from_its_start_but_not_over_a_later_change(saves):
    (made,) = new_character(saves, "chill", at_random=True).finish(saves.roster)
    made = saves.roster.read().living[made.member.id]
    draft = Draft.between_cases(saves.folder, [made], dice_apart(1))
    draft.keep()
    draft.release()
    again = Draft.read(draft.path)
    assert again.wizard.prompt == draft.wizard.prompt

    saves.roster.update([made], [Character.of({**made.table, "name": "Other"}, "chill").member])
    while again.wizard.prompt:
        again.wizard.answer(again.wizard.prompt.options[-1])
    with pytest.raises(GravelightError, match="changed meanwhile"):
        again.finish(saves.roster)
    assert drafts_in(saves.folder) == {}


@pytest.mark.parametrize("damage", [('"chill"', '"chess"'), ("[dice]", "[mice]")])
def test_a_damaged_draft_is_refused_by_name(saves, damage):
    answer(draft := new_character(saves, "chill"))
    draft.path.write_text(draft.path.read_text().replace(*damage))
    with pytest.raises(GravelightError, match=rf"{draft.path.name}:1:1: .*draft is damaged"):
        Draft.read(draft.path)
