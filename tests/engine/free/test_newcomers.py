"""People whom the player brings in by name."""

from gravelight import Game
from gravelight.core.narration import transcribe
from gravelight.storage.library import free_adventure


def test_a_name_of_one_word_is_no_common_noun():
    game = Game.start(free_adventure("chill"), seed=1)
    game.answer("person Yusuf")
    told = transcribe(game.answer("fight Yusuf no surprise"))
    labels = " ".join(each.label for each in game.prompt.options)
    assert "Yusuf" in labels
    assert "the yusuf" not in told + labels
