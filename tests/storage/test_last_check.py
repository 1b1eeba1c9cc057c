"""The last check is the one that the drivers explain, so it is never a secret one."""

from gravelight.play.playthrough import Playthrough

DOOR = """
    [nodes.start]
    text = "A door."
    choices = [
      { text = "Heave", check = "strength" },
      { text = "Listen", check = "perception", secret = true },
      { text = "Both", do = [{ check = "strength" }, { check = "perception", secret = true }] },
    ]
"""


def test_a_secret_check_never_becomes_the_last_check(start):
    playthrough = Playthrough.begin(start(DOOR, dice=[11, 22, 33, 44, 55]))
    rolls = []
    for answer in ("Listen", "Heave", "Listen", "Both"):
        playthrough.answer(answer)
        rolls.append(playthrough.last_check and playthrough.last_check.roll)
    assert rolls == [None, 22, 22, 44]
    playthrough.undo()
    assert playthrough.last_check.roll == 22
