"""Sentences that a player of Low Water may type, and what they are told."""

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Paragraph

CHURCH = ("out", "church")
ENGINE_HOUSE = ("out", "Walk out to the engine house")
SURGERY = ("dusk", "out", "lane", "surgery", "call")


@pytest.mark.parametrize(
    ("way", "words", "told"),
    [
        ((), "see which trains Hetty has marked in the Bradshaw", "Every train"),
        ((), "wedge a chair under the door handle", "every bolt"),
        ((), "check the flour at Hetty's door", "no thread has been broken"),
        (SURGERY, "persuade Verrall to let us search the cellar", "things in jars"),
        (CHURCH, "fill a flask with holy water from the font", "medicine bottle"),
        (CHURCH, "go and examine Will Thurlow's grave", "Look at the new graves"),
        (CHURCH, "climb the tower", "The light is going"),
        (ENGINE_HOUSE, "ask Mackie to lend us the sluice handle", "Commissioners' handle"),
        (ENGINE_HOUSE, "borrow the sluice handle", "Commissioners' handle"),
    ],
)
def test_a_sentence_finds_its_answer(way, words, told):
    game = Game.start(load_adventure("low-water"), ["jamie-oriley"], seed=1, dice=[1] * 9)
    for each in ("walk", *way, "/do", "say"):
        game.answer(each)
    assert told in " ".join(e.text for e in game.answer(words) if isinstance(e, Paragraph))
