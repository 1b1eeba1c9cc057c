"""An author's answers to attempts, under a small system of the test's own."""

import pytest

from gravelight import load_adventure
from gravelight.authoring.check.checker import check_adventure
from gravelight.core.errors import BadAnswer, FileRefused
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import attempt, submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.vocabulary import AttemptKind, with_attempts
from gravelight.engine.edits import Fingerprints, refitted
from gravelight.engine.registry import find_system
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.waiting import Time
from gravelight.story.clock import Span

KINDS = {
    "pry": AttemptKind(again=3600),
    "hail": AttemptKind(can_fail=False, is_to_someone=True, about=("subjects",), again=0),
}
STORY = """
[vars]
lucky = true
night = false

[people.ada]
name = "Ada"

[subjects.bell]
title = "The bell"

[nodes.start]
place = "Nave"
text = "Pews."
{}
choices = [
  {{ text = "Dusk", set.night = true }},
  {{ text = "Jinx", set.lucky = false }},
  {{ text = "Sit", time = "1h" }},
  {{ text = "Aisle", goto = "aisle" }},
  {{ text = "Out", goto = "yard" }},
]

[nodes.aisle]
place = "nave"
text = "Brasses."
choices = [{{ text = "Out", goto = "yard" }}]

[nodes.yard]
text = "Yews."
choices = [{{ text = "Home", when = "lucky or night", goto = "end" }}]

[nodes.end]
text = "Done."
ending = "other"
{}
"""


class _Finish(Action):
    def run(self, run):
        found = answers.answered(run, run.state.variables["lucky"])
        return found or run.note(f"Stock {answers.under_way(run).id}")


def _entries(run):
    yield attempt(run, Aim("pry"), "Pry")
    aims = [Aim("hail", who, about) for who in answers.present(run) for about in ("", "bell")]
    yield submenu("talk", "Talk", (attempt(run, e, e.id) for e in aims), if_empty="no one here")


@pytest.fixture(autouse=True)
def _small_system(monkeypatch):
    system, finish = find_system("chill"), _Finish.model_construct()
    steps = {"try:pry": (Time.model_construct(time=Span(600)), finish), "try:hail": (finish,)}
    monkeypatch.setattr(system, "vocabulary", with_attempts(system.vocabulary, KINDS, ["people"]))
    monkeypatch.setattr(system, "routines", steps)
    monkeypatch.setattr(system, "at_will", _entries)


@pytest.fixture
def play(start):
    return lambda node="", rest="": start(STORY.format(node, rest))


def do(game, id):
    game.answer("/do")
    return " ".join(each.text for each in game.answer(id) if each.type in ("text", "note"))


def locks(game):
    game.answer("/do")
    found = {each.id: each.locked for each in game.prompt.all_options if each.locked}
    game.answer("back")
    return found


def test_the_narrowest_answer_is_given(play):
    wider = '[at_will.a]\ntry.pry = "Anywhere."\n[at_will.b]\nplace = "Nave"\ntry.pry = "Nave."'
    game = play('try.pry = "Node."', wider)
    assert do(game, "pry") == "Node."
    game.answer("Aisle")
    assert do(game, "pry") == "Nave."
    game.answer("Out")
    assert do(game, "pry") == "Anywhere."


def test_a_try_is_limited_within_its_place_until_time_has_passed(play):
    game = play()
    assert do(game, "pry") == "Stock pry"
    assert locks(game)["pry"] == "tried already; again in 1 hour"
    game.answer("Sit")
    assert do(game, "pry") == "Stock pry"
    game.answer("Aisle")
    assert "pry" in locks(game)
    game.answer("Out")
    assert "pry" not in locks(game)


def test_once_and_when_move_on_to_the_next_answer_and_allow_a_fresh_try(play):
    listed = '{ when = "night", success = "Owl." }, { once = true, success = "Key." }, "Dust."'
    game = play(f"try.pry = [{listed}]")
    assert [do(game, "pry"), do(game, "pry")] == ["Key.", "Dust."]
    assert "pry" in locks(game)
    game.answer("Dusk")
    assert do(game, "pry") == "Owl."


def test_a_failure_has_its_own_words_and_uses_nothing_up(play):
    game = play('try.pry = { once = true, success = "Key.", failure = "Splinter." }')
    game.answer("Jinx")
    assert do(game, "pry") == "Splinter."
    game.answer("Sit")
    assert do(game, "pry") == "Splinter."


def test_an_answer_can_be_to_someone_and_about_something(play):
    game = play(
        'present = { who = "ada", when = "night" }\n'
        'try.hail = ["Hello.", { to = "ada", about = "bell", success = "Cracked." }]'
    )
    assert locks(game)["talk"] == "no one here"
    game.answer("Dusk")
    assert [do(game, "hail:ada"), do(game, "hail:ada:bell")] == ["Hello.", "Cracked."]
    for answer in ("/do", "Talk", "Back", "Talk"):
        game.answer(answer)
    assert game.prompt.ids == {"hail:ada", "hail:ada:bell", "back"}


def test_forbidding_all_spares_what_has_an_answer_there(play):
    game = play('present = "ada"\ntry.all.forbid = "Hush"\ntry.pry = true')
    assert locks(game) == {"talk": "Hush"}
    game.answer("/do")
    with pytest.raises(BadAnswer):
        game.answer("hail:ada")


def test_steps_of_the_authors_own_replace_the_attempt(play):
    game = play(
        'try.pry.do = "At once."\n'
        'try.other = { label = "Ring", once = true, do = [{ goto = "aisle" }] }'
    )
    clock = game.position.state.clock
    assert [do(game, "pry"), do(game, "pry")] == ["At once.", "At once."]
    assert game.position.state.clock == clock
    assert do(game, "Ring") == "Brasses."


def test_a_trigger_fires_while_an_attempt_takes_its_time(play):
    game = play('try.pry = "Key."', '[triggers.t]\nevery = "7m"\ndo = [{ say = "Bong." }]')
    assert do(game, "pry") == "Bong. Key."


def test_adding_answers_changes_nothing_that_a_save_knows(play):
    game = play()
    game.answer("Dusk")
    then = Fingerprints.take(game.adventure, game.position.state)
    edited = play('present = "ada"\ntry.pry = "Key."').adventure
    assert Fingerprints.take(edited, game.position.state) == then
    assert do(refitted(edited, then, game.position, game.position.state), "pry") == "Key."


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('try.pyr = "x"', "no attempt 'pyr'; did you mean 'pry'"),
        ('present = ["adda"]', "no person 'adda'; did you mean 'ada'"),
        ('try.hail = { to = "ada", success = "x" }', "never there"),
        ('try.hail = { about = "bel", success = "x" }', "no subject 'bel'; did you mean 'bell'"),
        ('try.pry = { about = "bell", success = "x" }', "not about anything"),
        ('try.hail.failure = "x"', "nothing is rolled"),
        ('try.pry = { forbid = "x", success = "y" }', "cannot also have 'success'"),
        ('try.pry = "{nigt}"', "nigt"),
        ('try.pry.success = [{ goto = "yrad" }]', "no node 'yrad'"),
        ("try.pry.success = 3", "steps go in a list"),
        ("try.pry = 3", "must be a table"),
        ("try = 3", "must be a table"),
        ('try.all = "x"', "for forbidding"),
        ('try.other = "x"', "needs a 'label'"),
    ],
)
def test_a_mistake_is_reported_at_its_line(write_story, written, message):
    path = write_story(STORY.format(written, ""))
    with pytest.raises(FileRefused) as refused:
        load_adventure(path)
    (fault,) = refused.value.faults
    assert message in fault.message
    assert path.read_text().splitlines()[fault.line - 1] == written
    assert len(check_adventure(path).faults) == 1


def test_check_knows_of_a_node_that_only_an_answer_leads_to(write_story):
    crypt = '[nodes.crypt]\ntext = "Bones."\nending = "other"'
    path = write_story(STORY.format('try.pry.success = [{ goto = "crypt" }]', crypt))
    assert not check_adventure(path).faults
