import pytest

from gravelight.core.errors import BadAnswer, FileRefused
from gravelight.engine.leads import open_leads, with_hint
from gravelight.plain.leads import hint_lines, lead_lines, lead_numbered

STORY = """
[vars]
knocks = 0

[leads.door]
text = "Get in."
done = "knocks > 1"
hints = ["Be heard.", "{'Once more.' if knocks > 0 else ''}", "Knock *twice*."]

[leads.answer]
text = "Find what answered {knocks} times."
when = "knocks > 0"

[nodes.start]
text = "A door."
choices = [{ text = "Knock", add.knocks = 1 }, { text = "Leave", goto = "home" }]

[nodes.home]
text = "Home."
ending = "other"
"""


def leads(game, hinted=None):
    return open_leads(game._halt.run, hinted or {})


def test_a_lead_is_open_from_when_until_done_or_the_end(start):
    game, seen = start(STORY), []
    for answer in ("Knock", "Knock", "Leave"):
        seen.append([lead.id for lead in leads(game)])
        game.answer(answer)
    assert (*seen, leads(game)) == (["door"], ["door", "answer"], ["answer"], [])


def test_hints_come_one_at_a_time_and_an_empty_one_is_skipped(start):
    game = start(STORY)
    assert (leads(game)[0].hints, leads(game)[0].hints_left) == ((), 2)
    first = with_hint(leads(game), {"other": 3}, "door")
    second = with_hint(leads(game, first), first, "door")
    assert (first, second) == ({"other": 3, "door": 1}, {"other": 3, "door": 2})
    assert list(hint_lines(leads(game, first)[0])) == ["Get in.", "  Hint 1 of 2: Be heard."]
    assert list(hint_lines(leads(game, second)[0]))[1] == "  Hint 2 of 2: Knock twice."
    with pytest.raises(BadAnswer, match="no more hints"):
        with_hint(leads(game, second), second, "door")
    with pytest.raises(BadAnswer, match="not open"):
        with_hint(leads(game), {}, "answer")


@pytest.mark.parametrize(("count", "given"), [(-1, 0), (99, 2)])
def test_a_count_from_another_draft_does_no_harm(start, count, given):
    (lead,) = leads(start(STORY), {"door": count, "gone": 1})
    assert (len(lead.hints), lead.hints_left) == (given, 2 - given)


def test_leads_as_lines(start):
    game = start(STORY)
    game.answer("Knock")
    found = leads(game, {"door": 1})
    assert list(lead_lines(found)) == [
        "Leads:",
        "  1. Get in. (2 hints left)",
        "     Hint 1: Be heard.",
        "  2. Find what answered 1 times.",
        "Type /hint and a number for a hint.",
    ]
    assert [lead_numbered(found, typed).id for typed in ("", "2")] == ["door", "answer"]
    with pytest.raises(BadAnswer, match="there is no lead 3"):
        lead_numbered(found, "3")
    assert list(lead_lines([])) == ["No lead is open."]


def test_a_lead_that_divides_by_zero_names_its_line_and_hides_no_other(start):
    game = start(STORY + '[leads.bad]\ntext = "x"\nwhen = "1 / knocks > 0"')
    door, bad = leads(game)
    assert door.id == "door"
    assert "adventure.toml:25:" in bad.text[0].text
    assert "divides by zero" in bad.text[0].text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('when = "nocks > 0"', "did you mean 'knocks'"),
        ("done = \"visited('hom')\"", "did you mean 'home'"),
        ("hints = [\"{roll('1d10')}\"]", r"roll\(\) cannot be used here"),
        ('hint = "Try."', "did you mean 'hints'"),
    ],
)
def test_a_faulty_lead_is_refused(start, line, cause):
    with pytest.raises(FileRefused, match=cause):
        start(f'{STORY}[leads.bad]\ntext = "x"\n{line}')


@pytest.mark.parametrize(
    ("when", "opens"),
    [
        ("knocks > 5 and not flag", True),
        ("flag or clock.hour > 3", True),
        ("flag", False),
        ("knocks > 0 and not knocks > 0", False),
        ("visited('island')", False),
        ("knows('note') or has('key')", False),
        ("1 / (1 if flag else 0) > 0", True),
    ],
)
def test_check_warns_only_of_a_lead_that_cannot_open(gravelight, write_story, when, opens):
    more = f"""
[leads.last]
text = "{{flag}}"
when = "{when}"
[items.key]
name = "Key"
[handouts.note]
title = "Note"
text = "x"
[nodes.island]
text = "x"
ending = "other"
"""
    path = write_story(STORY.replace("[vars]", "[vars]\nflag = false") + more)
    output = gravelight("check", path).output
    assert ("lead-never-opens" not in output) == opens
    assert "unused-variable" not in output
