"""Every definition of a name is recorded, and every reference to one."""

import re
from pathlib import Path
from shutil import copytree

import pytest

from gravelight import load_adventure
from gravelight.engine.registry import vocabulary_of
from gravelight.storage.library import bundled
from gravelight.story.loader import load_with_faults
from gravelight.story.sources.providers import Memory

TOP = 'format = 1\nid = "hall"\ntitle = "hall"\nsystem = "chill"\n'
HALL = '\n[nodes.hall]\ntext = "x"\nending = "other"\n'
START = 'start = "hall"\n'
GAMBLE = 'use = "gambling"\nstakes = [10]\n'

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
    ("vars", "a"): START + '[vars]\n⟦a⟧ = ""' + HALL + 'set.«a» = "a"',
    ("vars", "cash"): START + "[vars]\n⟦cash⟧ = 0" + HALL + GAMBLE + 'purse = "«cash»"',
    ("characters", "teri-yih"): START + HALL + 'check = "luck"\nwho = "«Teri Yih»"',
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
    loaded = load_with_faults(Path(), vocabulary_of, files)
    assert [each.code for each in loaded.faults] == (["broken-link"] if "gone" in name else [])
    assert loaded.names.definitions(*name) == list(marked_in(marked, "⟦⟧"))
    assert loaded.names.uses(*name) == list(marked_in(marked, "«»"))


def test_a_name_that_is_a_key_is_not_found_within_a_longer_one():
    text = f'{TOP}[characters.a]\nskills = {{ «art» = "master", martial-arts = "master" }}'
    files = Memory({"adventure.toml": re.sub("[«»]", "", text)})
    uses = load_with_faults(Path(), vocabulary_of, files).names.uses("skills", "art")
    assert uses == list(marked_in(text, "«»"))


def test_a_name_that_is_looked_up_in_play_is_no_reference(start):
    context = start('[nodes.start]\ntext = "x"\nending = "other"').adventure.context
    context.names["nodes"].resolve("start")
    assert [each.key for each in context.recorder.references] == ["start"]


@pytest.mark.parametrize("id", bundled())
def test_renaming_every_name_by_the_index_leaves_a_bundled_adventure_sound(tmp_path, id):
    copytree(bundled()[id].parent, tmp_path, dirs_exist_ok=True)
    loaded = load_with_faults(tmp_path, vocabulary_of)
    own = loaded.context.vocabulary.names
    places = [
        place
        for section, entries in loaded.source_map.data.items()
        for name in entries
        if not (section in own and own[section].find(name))
        for place in (*loaded.names.definitions(section, name), *loaded.names.uses(section, name))
    ]
    lines = {file.name: file.text.split("\n") for file in loaded.files}
    for file, line, column, *_ in sorted(places, reverse=True):
        text = lines[file][line - 1]
        at = column if text[column - 1] in "\"'" else column - 1
        lines[file][line - 1] = f"{text[:at]}new_{text[at:]}"
    for file, text in lines.items():
        Path(file).write_text("\n".join(text), "utf-8")
    renamed = load_adventure(tmp_path)
    assert list(renamed.nodes) == [f"new_{name}" for name in loaded.tables["nodes"]]
