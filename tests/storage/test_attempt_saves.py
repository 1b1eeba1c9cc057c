"""A game saved in the middle of an attempt goes on as it would have."""

import pytest

from gravelight.core.prompts import NumberPrompt
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile

ROOM = """
[nodes.start]
text = "A room."
try.search = { success = "A key.", failure = "A key, by luck." }
choices = [{ text = "Leave", goto = "end" }]

[nodes.end]
text = "Out."
ending = "other"
"""


@pytest.mark.parametrize(
    ("system", "who"), [("harn", "corin"), ("unisystem", "theo-marsh"), ("cryptcrawl", "maud")]
)
def test_a_save_that_waits_for_a_die_keeps_the_attempt_and_the_watch(start, saves, system, who):
    played = Playthrough.begin(start(ROOM, [who], system=system, real_dice=True))
    for answer in ("/do", "watch", "/do", "search"):
        played.answer(answer)
    assert isinstance(played.game.prompt, NumberPrompt)
    loaded = saves.load(SaveFile.read(saves.save(played, "mid-search")))
    while isinstance(loaded.game.prompt, NumberPrompt):
        events = loaded.answer("3")
    assert any("A key" in getattr(each, "text", "") for each in events)
    assert loaded.game.position.state.world.lookout
