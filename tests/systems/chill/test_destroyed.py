from gravelight.core.events import Paragraph


def test_a_story_can_ask_what_was_destroyed_in_a_fight_that_was_fled(start):
    # Martial Arts 94 and a roll of 1: CK, for 3d10×2 = 60 against a rat's 15 Stamina.
    game = start(
        """
        [nodes.start]
        text = ""
        fight = { foes = ["rat", "rat", "zombie"], distance = 5, fear = false, surprise = false }
        goto = "after"
        [nodes.after]
        text = "{destroyed('rat')} {destroyed('zombie')}"
        ending = "other"
        """,
        dice=[1, 10, 1, 10, 10, 10],
    )
    for answer in ("martial-arts", "at-rat-1"):
        game.answer(answer)
    events = ()
    while game.prompt:
        events = game.answer("flee" if "flee" in [o.id for o in game.prompt.options] else "auto")
    assert Paragraph("true false") in events
