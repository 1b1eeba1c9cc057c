from pathlib import Path

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from gravelight import load_adventure
from gravelight.engine.registry import vocabulary_of
from gravelight.storage.library import bundled
from gravelight.story.loader import load, load_with_faults
from gravelight.story.sources.providers import Memory
from gravelight.story.writer import as_toml

AWKWARD = st.text("a \"'#[]{}=.,\\\né", max_size=6)
VALUES = st.recursive(
    st.integers(-9, 9) | st.booleans() | AWKWARD | st.floats(-9, 9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(AWKWARD, inner, max_size=3),
)
LAID_OUT = '''format = 1

# Of the whole.

[vars]
"clé" = 0

[nodes."great hall"]
# Two
#
# lines.
text = """
"Come in."

He goes.
"""
do = [
  { if = "clé > 0", then = [
    { say = "It is open, and has been for long." },
  ] },
]

[[nodes."great hall".choices]]
text = "Say \\"no\\""
set."clé" = 1
'''


def test_the_layout():
    data = tomli.loads(LAID_OUT)
    data["nodes"]["great hall"]["text"] = '"Come in."\n\nHe goes.'
    comments = {(): "Of the whole.", ("nodes", "great hall"): "Two\n\nlines."}
    assert as_toml(data, comments) == LAID_OUT


@given(AWKWARD, st.dictionaries(AWKWARD, VALUES, max_size=4), AWKWARD)
def test_any_entry_reads_back_the_same(id, entry, comment):
    data = {"title": id, "items": {id: entry}}
    assert tomli.loads(as_toml(data, {("items", id): comment})) == data


@pytest.mark.parametrize("id", bundled())
def test_a_bundled_adventure_written_out_has_the_same_steps_and_words(id):
    def told(adventure):
        steps = {id: [e.fingerprint for e in owner.steps] for id, owner in adventure.owners.items()}
        texts = [node.text.source.split("\n\n") for node in adventure.nodes.values()]
        return steps, [[each.split() for each in text if each.strip()] for text in texts]

    original = load_adventure(id)
    data = dict(original.source_map.main.data)
    for file in load_with_faults(original.path, vocabulary_of).files[1:]:
        data |= {section: data.get(section, {}) | tables for section, tables in file.data.items()}
    data.pop("include", None)
    copy = load(Path(), vocabulary_of, Memory({"adventure.toml": as_toml(data)}))
    assert told(copy) == told(original)


def test_a_long_variable_is_not_wrapped_as_prose_is():
    data = {"vars": {"text": "ash and dust " * 20 + "end"}}
    assert tomli.loads(as_toml(data)) == data
    assert len(as_toml(data).splitlines()) == 2
