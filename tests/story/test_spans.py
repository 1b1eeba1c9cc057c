"""Each faulty file marks with « and » the span of its one fault, and is listed with its code."""

import json

import pytest

NODE = '[vars]\nn = 0\n[nodes.start]\ntext = "x {n}"\n'
END = NODE + 'ending = "other"\n'
CHOICE = NODE + '[[nodes.start.choices]]\ngoto = "start"\n'

CASES = [
    ("broken-link", NODE + 'goto = «"gone"» # why'),
    ("type-mismatch", END.replace("n = 0", "n = true") + "add.n = «1»"),
    ("unknown-key", END + '«"the colour"» = 1'),
    ("wrong-type", END + "safe = «[\n  1,\n]»"),
    ("wrong-type", END + "safe = «{ a = 1 }»"),
    ("wrong-type", END + "safe = «1.5e3»"),
    ("missing-key", NODE + '«[[nodes.start.choices]]»\ngoto = "start"'),
    ("unused-item", END + '[items.«axe»]\nname = "Axe"'),
    ("syntax", END + "safe = «True»"),
    ("unclosed-string", END + 'again = «"""»\nnever closed'),
    ("too-large", END + "forget = «[" + '"start",' * 1001 + "]»"),
    ("duplicate-key", END + 'check = "strength"\non.success = []\non.«Success» = []'),
    # Within a text, whatever its escapes.
    ("unknown-variable", END + 'again = "{{m}} «{m}»."'),
    ("unknown-variable", END + 'again = "\\u00e9\\t\\"\\u001b\u202e«{m}»"'),
    ("unknown-variable", END + 'again = """\na \\\n   b «{m +\n 1}» c"""'),
    ("unknown-variable", END + "again = '\\n «{m}»'"),
    ("unknown-name", END + 'again = "a «{has(\\"axe\\")}» b"'),
    ("bad-expression", END + 'again = "{{ «{» b"'),
    # In a step that expansion has moved.
    ("unknown-name", END + 'do = [{ say = "a" }]\ngive = «"axe"»'),
    ("unknown-name", END + 'do = [{ give = «"axe"» }]\nsay = "a"'),
    ("broken-link", CHOICE + 'text = "a"\nif = "n > 0"\nthen = [{ call = «"gone"» }]'),
    ("two-steps", CHOICE + 'text = "a"\nsay = "a"\n«time» = "1h"'),
    ("wrong-brackets", END + 'say = "a"\ndo = «{ say = "b" }»'),
]


@pytest.mark.parametrize(("code", "marked"), CASES, ids=range(len(CASES)))
def test_a_fault_has_its_code_and_span(write_story, gravelight, code, marked):
    path = write_story(marked.replace("«", "").replace("»", ""))
    (fault,) = json.loads(gravelight("check", path, "--json").output)["faults"]
    start, end = (marked.partition(mark)[0].replace("«", "").split("\n") for mark in "«»")
    assert fault["code"] == code
    assert (fault["line"], fault["column"]) == (5 + len(start), len(start[-1]) + 1)
    assert (fault["end_line"], fault["end_column"]) == (5 + len(end), len(end[-1]) + 1)


@pytest.mark.parametrize(("line", "code"), [("", "missing-key"), ("system = 1", "wrong-type")])
def test_a_system_that_is_not_named(tmp_path, gravelight, line, code):
    (tmp_path / "adventure.toml").write_text(f"format = 1\n{line}")
    assert f"error {code}: " in gravelight("check", tmp_path).output


@pytest.mark.parametrize(
    ("keys", "code"), [("", "missing-key"), ("total = 3, rolls = 4", "conflicting-keys")]
)
def test_one_wording_can_have_two_codes(write_story, gravelight, keys, code):
    path = write_story(END + f'check = "brawn"\nagainst = {{ {keys} }}', "unisystem")
    assert f"error {code}: 'against' needs just one" in gravelight("check", path).output


def test_a_misspelt_variable_sets_off_no_warning_about_the_right_one(write_story, gravelight):
    path = write_story(END.replace("n = 0", "n = 0\nknocks = 0") + "set.nocks = 1")
    assert gravelight("check", path).output.endswith("1 error, 0 warnings.\n")
