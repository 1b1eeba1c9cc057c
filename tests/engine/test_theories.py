import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused, StoryError
from gravelight.engine.theories import still_possible
from gravelight.story.deduction import candidates_left

CASE = """
[vars]
culprit = "cook"
tries = 0

[questions.who]
text = "Who took it?"
candidates = { cook = "Cook", page = "The page", nun = { text = "Nun", when = "knows('veil')" } }
answer = "{culprit}"

[handouts.veil]
title = "A veil"
text = "Black."
where = "On the stair"

[handouts.flour]
title = "Flour"
text = "White."

[inferences.floury]
needs = ["veil", "flour"]
rules_out.who = ["page", "nun"]
because = "Only one of them bakes."
when = "culprit == 'cook'"

[nodes.start]
text = "A hall."
choices = [
  { text = "Search", reveal = ["veil", "flour"] },
  { text = "Swap", set.culprit = "page" },
  { text = "Accuse", conclude = "who", on.right = [{ say = "Yes" }], on.wrong = [{ say = "No." }] },
  { text = "Whisper", once = true, do = [{ call = "whisper", once = true }, { add.tries = 1 }] },
  { text = "Swear", conclude = "who", must = true },
  { text = "Seize", conclude = "who", candidate = "nun", on.wrong = [{ say = "Oh." }] },
  { text = "Dither", conclude = "who", on.undecided = [{ say = "Tut." }] },
  { text = "Recall", say = "[{theory('who')}] {if solved('who')}solved{else}open{end if}" },
  { text = "Court", goto = "court" },
]

[routines.whisper]
do = [{ conclude = "who", once = true }]

[nodes.court]
text = "A court."
conclude = "who"
goto = "start"
"""


def said(game, *answers):
    events = [game.answer(each) for each in answers][-1]
    return [event.text for event in events if event.type == "text"]


def labels(game):
    return [option.label for option in game.prompt.options]


@pytest.mark.parametrize("system", ["chill", "cryptcrawl", "harn", "unisystem"])
def test_a_theory_is_kept_until_it_is_replaced(start, system):
    game = start(CASE, party=None, system=system)
    assert said(game, "Recall") == ["[] open"]
    assert said(game, "Accuse", "The page") == ["No."]
    assert said(game, "Recall") == ["[page] open"]
    assert said(game, "Accuse", "cook") == ["Yes"]
    assert said(game, "Recall") == ["[cook] solved"]
    assert said(game, "Swap", "Recall") == ["[cook] open"]
    assert said(game, "Seize") == ["Oh."]
    assert said(game, "Recall") == ["[nun] open"]


def test_the_prompt_lists_those_met(start):
    game = start(CASE)
    game.answer("Accuse")
    assert (game.prompt.text, labels(game)) == ("Who took it?", ["Cook", "The page", "Not yet"])
    said(game, "Not yet", "Search", "Swear")
    assert labels(game) == ["Cook", "The page", "Nun"]


def test_not_yet_drops_the_steps_and_uses_up_no_once(start):
    game = start(CASE)
    said(game, "Whisper", "Not yet", "Whisper", "Not yet")
    assert game.vars["tries"] == 0
    said(game, "Whisper", "Cook")
    assert game.vars["tries"] == 1
    assert "Whisper" not in labels(game)
    assert said(game, "Dither", "Not yet") == ["Tut."]


def test_a_node_with_no_choices_does_not_offer_not_yet(start):
    game = start(CASE)
    game.answer("Court")
    assert labels(game) == ["Cook", "The page"]


def test_an_answer_that_is_no_candidate_stops_play_with_its_line(start):
    game = start(CASE.replace('culprit = "cook"', 'culprit = ""'))
    with pytest.raises(StoryError, match=r"adventure.toml:\d+.*'who' is '', which is no candidate"):
        said(game, "Accuse", "Cook")


def test_an_inference_takes_all_its_clues_and_its_truth(start, write_story):
    adventure = load_adventure(write_story(CASE))
    inferences = adventure.inferences.values()
    assert candidates_left(adventure, "who", inferences, {"veil"}) == ["cook", "page", "nun"]
    assert candidates_left(adventure, "who", inferences, {"veil", "flour"}) == ["cook"]
    game = start(CASE)
    game.answer("Search")
    assert still_possible(game._halt.run, "who") == ["cook"]
    game.answer("Swap")
    assert still_possible(game._halt.run, "who") == ["cook", "page", "nun"]


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        ('"{culprit}"', '"cok"', "no candidate 'cok'; did you mean 'cook'"),
        ('"{culprit}"', '"The page"', "write its id, 'page'"),
        ('"{culprit}"', '"culprit"', 'write "{culprit}"'),
        ('"{culprit}"', '"{culprt}"', "did you mean 'culprit'"),
        ('"{culprit}"', '"{tries}"', "text"),
        ('"{culprit}"', '"the {culprit}"', "one value in braces"),
        ('"{culprit}"', "\"{'cook' if solved('who') else 'page'}\"", "cannot depend on solved"),
        ('answer = "{culprit}"', "", "'answer' is missing"),
        ('cook = "Cook", page = "The page", ', "", "from 2 to 100 candidates"),
        ('cook = "Cook"', "cook = 3", "a candidate is its name in quotes"),
        ('cook = "Cook"', 'cook = " "', "a candidate needs a name"),
        ('cook = "Cook"', '"the cook" = "Cook"', "letters, digits and hyphens"),
        ("candidates = {", 'candidates = ["a", "b"] # {', "give each candidate an id"),
        ('text = "Nun"', 'txt = "Nun"', "did you mean 'text'"),
        ('needs = ["veil"', 'needs = ["vail"', "no handout or fact 'vail'; did you mean 'veil'"),
        ('needs = ["veil"', 'needs = ["flour"', "'flour' is listed twice"),
        ('needs = ["veil", "flour"]', "needs = []", "'needs' cannot be empty"),
        ("rules_out.who", "rules_out.whom", "no question 'whom'; did you mean 'who'"),
        ("rules_out.who", "rules_out", "name the question after a dot"),
        ("rules_out.who", "proves.who", "only rules candidates out"),
        ('["page", "nun"]', '["page", "none"]', "'who' has no candidate 'none'"),
        ('rules_out.who = ["page", "nun"]', "", "needs 'rules_out', or 'explains'"),
        ('rules_out.who = ["page", "nun"]', 'explains = "flourr"', "did you mean 'flour'"),
        ('because = "Only one of them bakes."', "", "'because' is missing"),
        ("must = true", 'must = true, on.undecided = "start"', "cannot be undecided"),
        ('candidate = "nun"', 'candidate = "nunn"', "did you mean 'nun'"),
        ("on.right", "on.correct", "no outcome 'correct'"),
        ("solved('who')", "solved('what')", "no question 'what'"),
        ("solved('who')", "knows('who')", "'who' is a question"),
    ],
)
def test_a_slip_is_refused_with_its_cause(write_story, was, now, cause):
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(CASE.replace(was, now, 1)))
    assert cause in refused.value.faults[0].message
    assert refused.value.faults[0].line > 5
