"""A slip in a flow is answered with the key that was meant."""

import pytest

STORY = """
[characters.nan]
name = "Nan"
abilities = { STR = 40, DEX = 50, AGL = 48, PER = 44, PCN = 72, WPR = 52, LUCK = 30, STA = 40 }

[nodes.start]
text = "A yard."
choices = [{ text = "Wait", join = "nan", goto = "dawn" }]

[nodes.dawn]
text = "Light."
ending = "other"
"""


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('[start]\nparty = ["nan"]', "write 'companions'"),
        ('[start]\ncompanions = ["paul-wysocki"]', "goes in 'party'"),
        ("[start]\nmoney = 3", "goes under 'vars'"),
        ('[expect]\nending = "dawn"', 'write node = "dawn"'),
        ('[expect]\nending = "victry"', "did you mean 'victory'?"),
    ],
)
def test_a_slip_in_a_flow_names_its_cause(gravelight, write_story, keys, cause):
    story = write_story(STORY)
    flow = story.with_name("a.flow.toml")
    flow.write_text(f'format = 1\nadventure = "{story.name}"\n{keys}\n', "utf-8")
    result = gravelight("run", str(flow))
    assert result.exit_code
    assert cause in " ".join(result.output.split())
