import pytest

from gravelight.play.saves import Saves


@pytest.fixture
def saves(saves_folder):
    return Saves(saves_folder)
