"""The whole guide: a system's lessons, its further reading, and the common pages."""

from types import SimpleNamespace

import pytest

from gravelight.engine.registry import find_system, installed_systems
from gravelight.engine.tutor import guide_pages


@pytest.mark.parametrize("name", installed_systems())
def test_lessons_keep_their_numbers_and_the_common_pages_follow(name):
    system = find_system(name)
    pages, lessons = guide_pages(system), system.tutor.lessons()
    assert pages[: len(lessons)] == list(lessons)
    assert "at-will" in [each.id for each in pages[len(lessons) :]]
    assert len({each.id for each in pages}) == len(pages)


def test_a_system_with_no_data_folder_still_has_the_common_pages():
    system = SimpleNamespace(tutor=SimpleNamespace(lessons=tuple))
    assert guide_pages(system)[0].id == "at-will"


def test_the_page_on_the_evil_way_names_no_creature_or_discipline():
    chill = find_system("chill")
    (page,) = (each for each in guide_pages(chill) if each.id == "evil-way")
    words = " ".join((page.brief, *page.more))
    creatures = chill.vocabulary.names["creatures"].ids
    powers = [each["name"] for each in chill.data["evil_way.toml"].values() if "name" in each]
    assert len(powers) > 40
    assert not [each for each in creatures if f" {each.replace('-', ' ')}" in words.lower()]
    assert not [each for each in powers if each in words]
