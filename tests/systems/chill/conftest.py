import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused
from gravelight.core.events import Check, Note, Paragraph

SHORT = {"paul": "paul-wysocki", "samuels": "robert-samuels"}

# Ada is the book's example character, with the Dexterity and Luck of its other examples.
ADA = """
[characters.ada]
name = "Ada Finch"
abilities = { STR = 60, DEX = 66, AGL = 54, PER = 32, PCN = 52, WPR = 50, LUCK = 46, STA = 50 }
skills = { boxing = "teacher", tracking = "student" }
"""


class Scene:
    """A game, and what its last answer brought."""

    def __init__(self, game):
        self.game, self.events = game, game.opening

    def choose(self, *answers):
        for answer in answers:
            self.events = self.game.answer(answer)
        return self

    def __getitem__(self, name):
        return next(each for each in self.world.party if each.id == SHORT.get(name, name))

    @property
    def world(self):
        return self.game.position.state.world

    @property
    def checks(self):
        return [event for event in self.events if isinstance(event, Check)]

    @property
    def rollers(self):
        return [check.who for check in self.checks]

    @property
    def notes(self):
        return [event.text for event in self.events if isinstance(event, Note)]

    @property
    def said(self):
        texts = (event.text for event in self.events if isinstance(event, Paragraph))
        return [text for text in texts if text != "Here."]

    @property
    def options(self):
        return [option.label for option in self.game.prompt.options]

    def detail(self, label):
        return next(each.detail for each in self.game.prompt.all_options if each.label == label)

    def conditions(self, name):
        return next(each.conditions for each in self.game.statuses() if each.id == self[name].id)


def _story(do="", choice='say = "Done."', node="", top="", more=""):
    return f"""{top}
[nodes.start]
text = "Here."
do = [{do}]
{node}
[[nodes.start.choices]]
text = "Try"
{choice}
{ADA}
{more}
"""


@pytest.fixture
def scene(start):
    """One node that runs `do` and offers the choice "Try". Every roll must be in `dice`."""
    games = []

    def begin(do="", *, party="paul", dice=(), **parts):
        ids = [SHORT.get(name, name) for name in party.split()]
        games.append(start(_story(do, **parts), party=ids, dice=dice))
        return Scene(games[-1])

    yield begin
    for game in games:
        assert game.unused_dice == ()
        assert game.position.state.dice.rolled == 0


@pytest.fixture
def refusal(write_story):
    """The messages with which such a scene is refused."""

    def load(do="", **parts):
        with pytest.raises(FileRefused) as refused:
            load_adventure(write_story(_story(do, **parts)))
        return [fault.message for fault in refused.value.faults]

    return load
