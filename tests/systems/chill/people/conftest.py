import pytest

_SCORES = "STR = 50, DEX = 50, AGL = 50, PCN = 50, STA = 50"
# Smythe is the book's doctor. Belle's Modeling is 95, Hack's Journalism 65, Bea's Investigation 65.
CAST = f"""
[characters.smythe]
name = "Adrian Smythe"
abilities = {{ {_SCORES}, PER = 50, WPR = 50, LUCK = 50 }}
[characters.belle]
name = "Belle Ames"
abilities = {{ {_SCORES}, PER = 80, WPR = 80, LUCK = 80 }}
skills = {{ modeling = "student" }}
[characters.hack]
name = "Hack Doyle"
abilities = {{ {_SCORES}, PER = 50, WPR = 50, LUCK = 50 }}
skills = {{ journalism = "student" }}
[characters.bea]
name = "Bea Lund"
abilities = {{ {_SCORES}, PER = 50, WPR = 50, LUCK = 50 }}
skills = {{ investigation = "student" }}
"""


@pytest.fixture
def talk(scene):
    """A scene with Barlow in it, whose choice "Try" holds `step` and says which outcome it had."""

    def begin(step, *dice, on="", person="", party="smythe", more="", **parts):
        branches = "".join(f'\non.{name} = [{{ say = "{name}" }}]' for name in on.split())
        barlow = f'[people.barlow]\nname = "Officer Barlow"\nshort_name = "Barlow"\n{person}\n'
        more = f"{more}\n{barlow}{CAST}"
        return scene(choice=step + branches, dice=dice, party=party, more=more, **parts)

    return begin
