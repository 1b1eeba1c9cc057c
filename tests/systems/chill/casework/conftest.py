import pytest

from gravelight.core.events import Document
from tests.systems.chill.conftest import Scene

# Every skill of Eve's is 50 + 15 = 65. On column 3 these rolls give her each degree.
ROLL = {"failure": 66, "L": 65, "M": 40, "H": 30, "C": 10}
FACTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


class Case(Scene):
    @property
    def found(self):
        return list(self.world.casebook.found)

    @property
    def minutes(self):
        return (self.game.position.state.clock - 9 * 3600) // 60

    @property
    def shown(self):
        pages = (event for event in self.events if isinstance(event, Document))
        return [paragraph.text for page in pages for paragraph in page.paragraphs]

    @property
    def journal(self):
        return {page.title: [p.text for p in page.paragraphs] for page in self.game.documents()}

    def ask(self):
        """What the choice "Ask" says."""
        return self.choose("Ask").said[0]


@pytest.fixture
def case(scene):
    """Eve, with `skills`, before the choice "Try". The subject `it` has eight plain facts."""

    def begin(choice, skills, *, subject="", facts=None, ask="0", more="", party="eve", **parts):
        ranked = ", ".join(f'{skill} = "student"' for skill in skills.split())
        plain = dict.fromkeys(FACTS, "") if facts is None else facts
        tables = "\n".join(
            f'[facts.{id}]\nsubject = "it"\ntext = "{id.title()}."\n{keys}'
            for id, keys in plain.items()
        )
        rest = f"""
[[nodes.start.choices]]
text = "Ask"
say = "{{{ask}}}"
[[nodes.start.choices]]
text = "Wait an hour"
time = "1h"
[[nodes.start.choices]]
text = "Sleep a day"
sleep = "1d"
"""
        eve = f"""
[characters.eve]
name = "Eve"
abilities = {{ STR = 50, DEX = 50, AGL = 50, PER = 50, PCN = 50, WPR = 50, LUCK = 50, STA = 50 }}
skills = {{ {ranked} }}
[subjects.it]
title = "It"
{subject}
{tables}
"""
        return Case(scene(choice=choice + rest, party=party, more=eve + more, **parts).game)

    return begin
