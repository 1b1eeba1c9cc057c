"""What the journal and the Action Table panel show of people."""

import pytest

from tests.systems.chill.people.asking import choice


def people_page(scene):
    pages = [each for each in scene.game.documents() if each.title == "People"]
    return [paragraph.text for page in pages for paragraph in page.paragraphs]


def test_the_journal_lists_only_those_who_have_been_dealt_with(talk):
    more = choice("Tell", 'convince = "barlow"')
    person = 'about = "Walks the river beat."\n[people.ida]\nname = "Ida Marsh"'
    scene = talk('lie = "barlow"', 99, 10, 10, 1, person=person, node=more)
    assert people_page(scene) == []
    assert people_page(scene.choose("Try", "Tell")) == [
        "Officer Barlow wishes the party no good and keeps an open mind. Walks the river beat."
    ]


@pytest.mark.parametrize(
    ("step", "roll", "title", "cell"),
    [
        ('situation = "barlow"', 70, "Situations", (5, 3)),
        ('request = "barlow"', 40, "Direct actions", (3, 3)),
        ('spook = "horse"', 74, "Animals' reactions", (5, 3)),
    ],
)
def test_the_table_lights_the_cell_and_shows_its_key(talk, step, roll, title, cell):
    scene = talk(step, roll).choose("Try")
    panel = scene.game.system.reference(scene.checks[0])
    assert (panel.key.title, panel.lit_cell) == (title, cell)
