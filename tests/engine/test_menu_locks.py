"""The menu for acting at will works out only the locks that are shown or asked for."""

from gravelight.engine.attempts.entries import Attempt, submenu, with_lock
from gravelight.engine.attempts.menu import leaves


def entry(id, lock, asked, is_listed=True):
    def find_lock():
        asked.append(id)
        return lock

    return Attempt(id, id, find_lock=find_lock, is_listed=is_listed)


def test_one_open_entry_settles_a_submenu_and_a_search_adds_only_its_match():
    asked = []
    locks = {"dig": "no spade", "look": "", "pray": "", "sing": ""}
    group = submenu("all", "All", (entry(id, lock, asked) for id, lock in locks.items()))
    assert asked == []
    assert (with_lock(group).locked, asked) == ("", ["dig", "look"])
    assert [each.id for each in leaves([group], lambda each: each.id == "sing")] == ["sing"]
    assert asked == ["dig", "look", "sing"]


def test_a_search_finds_nothing_that_is_locked_or_in_a_locked_submenu():
    group = submenu("all", "All", [entry("dig", "no spade", []), entry("hum", "", [], False)])
    assert with_lock(group).locked == "no spade"
    assert list(leaves([group])) == []
