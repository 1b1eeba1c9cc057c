"""Lists, typed answers and the variables that a player sees."""

import pytest

from gravelight import load_adventure
from gravelight.core.errors import BadAnswer, FileRefused, StoryError
from gravelight.engine.edits import Fingerprints, refitted
from gravelight.engine.registry import find_system, installed_systems
from gravelight.storage.plain_data import dump_state, restore_state


def story(variables, *choices):
    listed = ", ".join(f'{{ text = "c{n}", {each} }}' for n, each in enumerate(choices))
    return f'[vars]\n{variables}\n[nodes.start]\ntext = "."\nchoices = [{listed}]'


def notes(events):
    return [each.text for each in events if each.type == "note"]


@pytest.mark.parametrize("system", installed_systems())
def test_a_list_keeps_each_name_once_in_the_order_added(start, system):
    steps = 'add.crew = ["Cy", "Ada"]', 'remove.crew = "Ada"', 'add.crew = "Ada"', "set.crew = []"
    game = start(story('crew = ["Ada", "Bo"]', *steps), None, system=system)
    held = [(game.answer(f"c{n}"), game.vars["crew"])[1] for n in range(4)]
    assert held == [("Ada", "Bo", "Cy"), ("Bo", "Cy"), ("Bo", "Cy", "Ada"), ()]


def test_a_name_may_be_worked_out_in_play(start):
    body = story(
        'crew = []\ndog = "Rex"\nno = ""', 'add.crew = ["{dog}", "{no}"]', 'remove.crew = "Rex"'
    )
    game = start(body)
    game.answer("c0")
    assert game.vars["crew"] == ("Rex",)
    game.answer("c1")
    assert game.vars["crew"] == ()


def test_a_list_with_of_refuses_another_name_in_play(start):
    game = start(story('crew.of = ["Ada"]\ndog = "Rex"', 'add.crew = "{dog}"'))
    with pytest.raises(StoryError, match="never holds 'Rex'"):
        game.answer("c0")


def test_a_list_cannot_grow_for_ever(start):
    body = story("crew = []\nn = 0", 'goto = "grow"')
    body += '\n[nodes.grow]\ntext = ""\ndo = [{ add = { n = 1, crew = "No. {n}" } }]\ngoto = "grow"'
    with pytest.raises(StoryError, match="at most 1,000 names"):
        start(body).answer("c0")


ASK = 'do = [{ ask = "Name?", into = "dog" }, { say = "Here, {dog}!" }]'


def test_a_typed_answer_is_kept_as_plain_text(start):
    game = start(story('dog = ""', ASK))
    game.answer("c0")
    said = game.answer("  *{dog}*   [/] \x1b")[-1]
    assert (said.text, said.emphasis) == ("Here, *{dog}* [/]!", ())


@pytest.mark.parametrize(("typed", "why"), [(" ", "needs an answer"), ("x" * 201, "at most 200")])
def test_an_answer_that_cannot_be_kept_is_asked_for_again(start, typed, why):
    game = start(story('dog = ""', ASK))
    game.answer("c0")
    with pytest.raises(BadAnswer, match=why):
        game.answer(typed)
    assert game.prompt.text == "Name?"


def test_an_empty_answer_gives_the_first_value(start):
    game = start(story('dog = "Rex"', ASK, 'set.dog = "a secret"'))
    game.answer("c1"), game.answer("c0")
    assert game.prompt.text == "Name? (Enter for Rex)"
    assert game.answer("")[-1].text == "Here, Rex!"


def test_an_answer_may_be_both_kept_and_matched(start):
    game = start(story('dog = ""', 'ask = "Name?", into = "dog", on.rex = [{ say = "{dog}!" }]'))
    game.answer("c0")
    assert game.answer("REX")[-1].text == "REX!"


DREAD = 'dread = { label = "Dread", max = 5 }'


def test_a_gauge_stays_within_its_bounds_and_each_change_is_told(start):
    game = start(story(DREAD, "add.dread = 3", "add.dread = -9"))
    told = [notes(game.answer(each)) for each in ("c0", "c0", "c0", "c1")]
    assert told == [["Dread: 3/5 (+3)"], ["Dread: 5/5 (+2)"], [], ["Dread: 0/5 (−5)"]]


def test_nothing_is_told_of_a_variable_while_it_is_hidden(start):
    variables = 'dread = { label = "Dread", when = "dread > 2" }\nplain = { value = 1, max = 3 }'
    game = start(story(variables, "add = { dread = 2, plain = 9 }"))
    assert (notes(game.answer("c0")), game.readouts()) == ([], [])
    assert notes(game.answer("c0")) == ["Dread: 4"]
    assert [each.id for each in game.readouts()] == ["dread"]
    assert game.vars["plain"] == 3


def test_any_kind_of_variable_can_be_seen(start):
    variables = """
        lit = { label = "Lamp", value = true }
        dog = { label = "Dog", value = "" }
        crew = { label = "Crew", value = ["Ada", "Bo"] }
        n = { label = "Odd", when = "1 / n > 0" }
    """
    shown = [str(each) for each in start(story(variables, "stay = true")).readouts()]
    assert shown[:3] == ["Lamp: yes", "Dog: none", "Crew: Ada and Bo"]
    assert "divides by zero" in shown[3]


def test_a_saved_list_is_a_list_again(start):
    state = start(story('crew = ["Ada"]\nnone = []', "stay = true")).position.state
    system = find_system("chill")
    assert restore_state(dump_state(state, system), system).variables == state.variables


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ('["Ada"]', '"Ada"', "Ada"),
        ('"Ada"', '["Bo"]', ("Bo",)),
        ('["Ada"]', '["Bo"]', ("Ada",)),
        ('["Ada", "Bo"]', '{ of = ["Bo", "Cy"] }', ("Bo",)),
        ("9", "{ max = 5 }", 5),
        ("9", '{ label = "It" }', 9),
    ],
)
def test_a_saved_variable_is_fitted_to_an_edit(start, write_story, before, after, kept):
    game = start(story(f"it = {before}", "stay = true"))
    then = Fingerprints.take(game.adventure, game.position.state)
    edited = load_adventure(write_story(story(f"it = {after}", "stay = true")))
    assert refitted(edited, then, game.position, game.checkpoint).vars == {"it": kept}


MANY = "\n".join(f'v{n}.label = "V"' for n in range(13))


@pytest.mark.parametrize(
    ("variables", "step", "cause"),
    [
        ("crew = [1]", "stay = true", "a list holds names in quotes"),
        ('crew = [" "]', "stay = true", "from 1 to 200 characters"),
        ('crew = ["Ada"]', 'remove.crew = "Adda"', "did you mean 'Ada'?"),
        ('crew = ["Ada"]', 'add.crew = "ada"', "is spelt 'Ada'"),
        ('crew.of = ["Ada"]', 'add.crew = "Adda"', "did you mean 'Ada'?"),
        ('crew = { of = ["Ada"], value = ["Bo"] }', "stay = true", "'crew' never holds 'Bo'"),
        ("crew = []", "add.crew = 1", "a list holds names in quotes"),
        ("crew = []", 'remove = "key"', "the step 'take'"),
        ("n = 0", "remove.n = 1", "add a negative one"),
        ("n = 0", 'ask = "?", into = "n"', "a typed answer is text"),
        ('dog = ""', 'ask = "?", into = "dgo"', "no variable 'dgo'"),
        ('dog = ""', 'ask = "?"', "'ask' needs 'on'"),
        ('n = { lable = "N" }', "stay = true", "did you mean 'label'?"),
        ("n = { start = 1 }", "stay = true", "its first value is 'value'"),
        ('[vars.n]\nlabel = "N"\nlit = false', "stay = true", "belongs under [vars]"),
        ("n = { value = 7, max = 5 }", "stay = true", "from 0 to 5"),
        ("n = { value = 1.5 }", "stay = true", "a variable holds"),
        ('n = { value = "a", max = 5 }', "stay = true", "'max' is for a whole number"),
        ('n = { value = 1, of = ["a"] }', "stay = true", "'of' is for a list"),
        ("n = { when = true }", "stay = true", "needs a 'label'"),
        ('n = { label = "N", when = "m > 1" }', "stay = true", "no variable 'm'"),
        (MANY, "stay = true", "at most 12 variables can have a label"),
    ],
)
def test_a_mistake_names_its_cause(write_story, variables, step, cause):
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(story(variables, step)))
    (fault,) = refused.value.faults
    assert cause in fault.message


def test_a_variable_that_the_player_sees_is_not_unused(write_story, gravelight):
    path = write_story(story(f"{DREAD}\nn.max = 3", "add = { dread = 1, n = 1 }"))
    output = gravelight("check", path).output
    assert "'n' is set, but nothing reads it" in output
    assert "'dread'" not in output
