import pytest

from gravelight.core.dice import Dice
from gravelight.core.errors import BadAnswer
from gravelight.core.prompts import TextPrompt
from gravelight.engine.wizard import Wizard


def test_a_finished_wizard_refuses_an_answer_and_keeps_its_result():
    wizard = Wizard("Naming", lambda context: context.ask(lambda: TextPrompt("Name?")), Dice())
    wizard.answer("Ada")
    with pytest.raises(BadAnswer, match="nothing more to answer"):
        wizard.answer("Bea")
    assert (wizard.prompt, wizard.result) == (None, "Ada")
