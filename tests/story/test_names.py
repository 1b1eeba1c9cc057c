"""Every definition of a name is recorded, and every reference to one."""

import re
from pathlib import Path

import pytest

from gravelight.engine.registry import vocabulary_of
from gravelight.story.loader import read_draft
from gravelight.story.providers import Memory

TOP = 'format = 1\nid = "hall"\ntitle = "hall"\nsystem = "chill"\n'
HALL = '\n[nodes.hall]\ntext = "x"\nending = "other"\n'
START = 'start = "hall"\n'

# Each marks the definitions of one name with ⟦ and ⟧, and its uses with « and ».
CASES = {
    ("nodes", "hall"): """start = "«hall»"
[nodes.⟦hall⟧]
text = "hall {visits('«hall»')} é {'é' if visited(\\"«hall»\\") else 'hall'}"
[[nodes.⟦hall⟧.choices]]
text = "hall"
id = "hall"
when = "visited('«hall»')"
goto = "«hall»"
[[nodes.⟦"hall"⟧.choices]]
text = "b"
when = "visited('«hall»')"
ask = "hall"
on.hall = "«hall»"
on.other = [{ say = "hall" }, { goto = '«hall»' }]
""",
    ("vars", "n"): START
    + 'vars = { ⟦n⟧ = 0, nn = 0 }\n[leads.a]\ntext = "n {«n»} {nn}"\n'
    + 'when = """\n\n  «n» > nn # n\n  and \'éé\' != \'n\' and «n» < 5"""'
    + HALL,
    ("items", "hall"): START
    + '[items.⟦hall⟧]\nname = "hall"'
    + HALL
    + 'give = ["«hall»", "«hall»"]\nagain = "{has(\'«hall»\') and visited(\'hall\')}"',
    ("skills", "martial-arts"): START + HALL + "again = \"{speaks('«Martial Arts»')}\"",
    ("creatures", "wolf"): START + HALL + 'fight.foes = ["«Wolf»"]\nfight.fear = false',
    ("routines", "gone"): START + HALL + 'call = "«gone»"',
}


def marked_in(text, marks):
    for number, line in enumerate(text.split("\n"), 1):
        for found in re.finditer(f"{marks[0]}.*?{marks[1]}", line):
            start, end = (len(re.sub("[⟦⟧«»]", "", line[:at])) + 1 for at in found.span())
            yield "adventure.toml", number, start, number, end


@pytest.mark.parametrize("name", CASES, ids="-".join)
def test_a_name_is_found_wherever_it_is_meant_and_nowhere_else(name):
    marked = TOP + CASES[name]
    files = Memory({"adventure.toml": re.sub("[⟦⟧«»]", "", marked)})
    draft = read_draft(Path(), vocabulary_of, files)
    assert [each.code for each in draft.faults] == (["broken-link"] if "gone" in name else [])
    assert draft.names.definitions(*name) == list(marked_in(marked, "⟦⟧"))
    assert draft.names.uses(*name) == list(marked_in(marked, "«»"))


def test_a_name_that_is_looked_up_in_play_is_no_reference(start):
    context = start('[nodes.start]\ntext = "x"\nending = "other"').adventure.context
    context.names["nodes"].resolve("start")
    assert [each.key for each in context.recorder.references] == ["start"]
