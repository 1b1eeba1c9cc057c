"""Operators and functions, long expressions, and what authors bring from other tools."""

import json

import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused, StoryError

VARS = 'vars = { n = 3, lit = true, dog = "Rex", crew = ["Ada", "Bo", "the cook"], none = [] }\n'


def showing(expression):
    text = json.dumps(f"<{{{expression}}}>")
    return f'{VARS}[nodes.start]\ntext = {text}\nending = "other"'


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("min(n, 5)", "3"),
        ("min(n, 9, -2)", "-2"),
        ("max(n, 5)", "5"),
        ("abs(1 - n) + abs(n)", "5"),
        ("10 - n - 2 * 3 + 7 / 2 % 2", "2"),
        ("(1 + n) * 2 - 1", "7"),
        ("'Sir ' + dog + '!'", "Sir Rex!"),
        ("'ex' in dog", "true"),
        ("'rex' in dog", "false"),
        ("n in [1, -2, 3]", "true"),
        ("dog not in ('Rex', 'Fido')", "false"),
        ("'Bo' in crew", "true"),
        ("dog in crew", "false"),
        ("'cook' + '' in crew", "false"),
        ("count(crew) + count(none)", "3"),
        ("crew", "Ada, Bo and the cook"),
        ("'with ' + crew", "with Ada, Bo and the cook"),
        ("none if count(none) > 0 else 'no one'", "no one"),
        ("none", ""),
        ("True and true", "true"),
    ],
)
def test_an_expression_is_worked_out(start, expression, shown):
    assert f"<{shown}>" in [e.text for e in start(showing(expression)).opening if e.type == "text"]


def test_joined_text_has_a_limit(start):
    body = showing("dog + dog").replace("Rex", "x" * 5001)
    with pytest.raises(StoryError, match="has grown past 10,000 characters"):
        start(body)


LONG = {
    "sum": "+".join(["n"] * 497) + "==1491",
    "product": "n" + "*n/n" * 249 + ">2",
    "and": " and ".join(["n>2"] * 125),
    "or": " or ".join(["n<2"] * 142) + " or lit",
    "comparisons": "<=".join(["n"] * 333),
    "text": "+".join(["''"] * 331) + "!=dog",
}


@pytest.mark.parametrize("kind", LONG)
def test_a_flat_expression_may_be_as_long_as_any(start, write_story, gravelight, tmp_path, kind):
    condition = LONG[kind]
    assert 990 < len(condition) <= 1000
    body = f"""{VARS}
        leads.it = {{ text = "Go on", when = "{condition}" }}
        nodes.end = {{ text = "{{{condition}}}", ending = "victory" }}
        [nodes.start]
        text = "{{dog}} {{crew}} {{none}} {{lit}}"
        choices = [{{ text = "On", when = "{condition}", goto = "end" }}]
    """
    assert start(body).answer("On")[-2].text == "true"
    path = write_story(body)
    checked = gravelight("check", "--deep", path)
    assert checked.exit_code == 0
    assert "proved" in checked.output.lower()
    assert gravelight("graph", path).exit_code == 0
    assert gravelight("export", path, "-o", tmp_path / "out.twee").exit_code == 0


def refusal(write_story, condition):
    body = f'{VARS}items.key.name = "Key"\n[nodes.start]\ntext = "."\n'
    body += f'choices = [{{ text = "On", when = {json.dumps(condition)} }}]'
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(body))
    (fault,) = refused.value.faults
    return fault.message


def test_a_long_sum_of_the_wrong_type_is_told_so(write_story):
    assert "where true or false is needed" in refusal(write_story, "+".join(["n"] * 500))


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("lit if n > 1", "needs an 'else b'"),
        ("lit && n > 1", "write 'and'"),
        ("lit AND n > 1", "write 'and'"),
        ("lit || n > 1", "write 'or'"),
        ("lit | lit", "write 'or'"),
        ("dog & 's' == dog", "join text with '+'"),
        ("!lit", "write 'not'"),
        ("n = 3", "compare with '=='"),
        ("n === 3", "compare with '=='"),
        ("n is 3", "compare with '=='"),
        ("n is not 3", "write '!='"),
        ("n <> 3", "write '!='"),
        ("n => 3", "write '>='"),
        ("n lte 3", "write '<='"),
        ("n gt 3", "write '>'"),
        ("$lit", "without '$'"),
        ("${n} > 1", "without braces"),
        ("{n} > 1", "without braces"),
        ("lit == TRUE", "write true"),
        ("dog == null", "always has a value"),
        ("lit ? lit : lit", "write 'a if condition else b'"),
        ("crew ? Ada", "'Ada' in suspects"),
        ("crew contains 'Ada'", "'Ada' in suspects"),
        ("crew.includes('Ada')", "'Ada' in suspects"),
        ("crew.length > 1", "count(name)"),
        ("LIST_COUNT(crew) > 1", "count(name)"),
        ("RANDOM(1, 6) > 3", "roll('1d6')"),
        ("2d6 > 3", "roll('2d6')"),
        ("Math.max(n, 1) > 3", "write max(...)"),
        ("n modulo 2 == 0", "write '%'"),
        ("n += 1", "the step 'set' or 'add'"),
        ("n > 1.5", "numbers are whole"),
        ("n > 1 and < 5", "on both sides"),
        ("if lit", "leave out the 'if'"),
        ("has 'key'", "in brackets"),
        ("'key' in inventory", "has('key')"),
        ("dog == 'O'Hara'", "an apostrophe"),
        ("dog == 'Rex", "a quote is never closed"),
        ("(n > 1", "do not pair up"),
        ("dog == 'a && b = c' lit", 'lit"'),
        ("min(n) > 1", "two numbers or more"),
        ("abs(n, 1) > 1", "one number"),
        ("'No. ' + n == dog", "braces of its own"),
        ("dog", "\"dog != ''\""),
        ("crew", '"count(crew) > 0"'),
        ("crew > 1", '"count(crew)"'),
        ("crew == []", "cannot be compared"),
        ("'Ada' == crew", "cannot be compared"),
        ("'Adda' in crew", "never holds 'Adda'; did you mean 'Ada'?"),
        ("'ada' in crew", "is spelt 'Ada'"),
        ("'Ada' in none", "no step adds it"),
        ("Ada in crew", "put it in quotes: 'Ada'"),
        ("n in crew", "where text is needed"),
        ("n in 3", "a list of names"),
        ("n in [1, 'two']", "where a whole number is needed"),
        ("n in [1, n]", "only numbers or quoted text"),
        ("count(n) > 1", "where a list of names is needed"),
        ("count(key) > 1", "count('key')"),
        ("count('crew') > 1", "count(crew)"),
    ],
)
def test_a_mistake_is_answered_with_our_way(write_story, condition, cause):
    message = refusal(write_story, condition)
    assert message.endswith(cause) if cause == 'lit"' else cause in message


def test_a_long_sum_may_hold_a_parameter(start, write_story, gravelight):
    body = f"""
        nodes.start = {{ text = ".", visit = "end", with = {{ n = -2 }}, goto = "start" }}
        [nodes.end]
        params = {{ n = 1 }}
        text = "."
        choices = [{{ text = "On", when = "{"+".join(["n"] * 497)}==-994", goto = "won" }}]
        [nodes.won]
        text = "."
        ending = "victory"
    """
    assert start(body).answer("On")[-1].kind == "victory"
    assert "dead-end" not in gravelight("check", "--deep", write_story(body)).output
