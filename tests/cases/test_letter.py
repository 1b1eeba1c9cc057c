"""How a roster comes by its cases."""

import pytest

from gravelight.cases.campaign import Letter
from gravelight.cases.party import blank_case
from gravelight.cases.shelf import DATA
from gravelight.cases.writing import completed
from gravelight.core.errors import GravelightError
from gravelight.engine.party import gather
from gravelight.storage.disk import WriteError
from gravelight.storage.roster import Roster

pytestmark = pytest.mark.usefixtures("four_towns")


def letter_in(folder, seed=None):
    return Letter(folder, gather(blank_case(), None), seed)


def take(letter, offer):
    return completed(letter.accept(offer), lambda stage: None)


@pytest.mark.parametrize("seed", range(4))
def test_the_first_letter_offers_a_mixed_party_three_towns_and_both_eras(saves_folder, seed):
    party = gather(blank_case(), ["teri-yih", "nirmal-basu"])
    offers = Letter(saves_folder, party, seed).offers
    assert len({each.setting.id for each in offers}) == 3
    assert {each.record.era for each in offers} == {"victorian", "modern"}
    assert not saves_folder.exists()


@pytest.mark.parametrize(("envoy", "era"), [("teri-yih", "modern"), ("nirmal-basu", "victorian")])
def test_a_ready_made_envoy_is_offered_cases_of_their_own_era(saves_folder, envoy, era):
    offers = Letter(saves_folder, gather(blank_case(), [envoy]), 1).offers
    assert {each.record.era for each in offers} == {era}


def test_later_cases_keep_to_the_era_and_the_calendar(saves_folder):
    first = letter_in(saves_folder, 1)
    take(first, taken := first.offers[1])
    offers = letter_in(saves_folder).offers
    assert {each.record.era for each in offers} == {taken.record.era}
    assert all(each.begins > taken.begins for each in offers)
    assert offers[0].setting != taken.setting
    assert len({(each.setting.id, each.opening_id) for each in offers}) == 3
    assert [e.record for e in letter_in(saves_folder).offers] == [e.record for e in offers]


def test_nothing_is_left_if_the_roster_cannot_be_written(saves_folder, monkeypatch):
    def refuse(*_):
        raise WriteError("the disk is full")

    monkeypatch.setattr("gravelight.storage.roster.rewrite", refuse)
    letter = letter_in(saves_folder, 1)
    with pytest.raises(WriteError):
        take(letter, letter.offers[0])
    assert list((saves_folder / "cases").iterdir()) == []


@pytest.mark.parametrize("second", [0, 1])
def test_a_letter_is_refused_once_another_window_has_taken_a_case(saves_folder, second):
    here, there = letter_in(saves_folder, 1), letter_in(saves_folder, 1)
    taken = take(there, there.offers[0])
    with pytest.raises(GravelightError, match="another case has been taken"):
        take(here, here.offers[second])
    assert [each.id for each in Roster(saves_folder).read().cases] == [taken.header.id]
    assert list((saves_folder / "cases").iterdir()) == [taken.path.parent]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("era = ", 'era = "tudor" #', "victorian"),
        ("begins = ", "begins = 9999-12-20 #", "begins"),
        ("pronouns = ", 'pronouns = "her" #', '"she"'),
    ],
)
def test_a_slip_in_a_case_file_is_told_at_its_line(saves_folder, old, new, told):
    letter = letter_in(saves_folder, 1)
    take(letter, letter.offers[0])
    text = letter.roster.path.read_text(encoding="utf-8")
    letter.roster.path.write_text(text.replace(old, new, 1), encoding="utf-8")
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(GravelightError, match=rf"roster\.toml:{line}:.*{told}"):
        letter_in(saves_folder)


def test_an_authors_own_setting_is_offered_and_a_faulty_one_is_named(saves_folder):
    (own := saves_folder / "case-parts" / "mine.setting.toml").parent.mkdir(parents=True)
    own.write_bytes((DATA / "settings" / "kalmipo.setting.toml").read_bytes())
    assert "mine" in {e.setting.id for n in range(4) for e in letter_in(saves_folder, n).offers}
    own.write_bytes(own.read_bytes().replace(b'"modern"', b'"tudor"'))
    with pytest.raises(GravelightError, match=r"mine\.setting\.toml:\d+.*victorian"):
        letter_in(saves_folder)


def test_in_plain_mode_a_case_is_taken_and_then_continued(gravelight, saves_folder):
    shown = gravelight("--plain", typed="n\n\n4\n2\n1\n/quit\n").output
    (file,) = Roster(saves_folder).read().cases
    assert f"2. {file.title}\n     {file.place} · " in shown
    assert "from 1 to 3" in shown
    assert "Checking that it can be solved..." in shown
    assert "Begin your inquiries" in gravelight("--plain", typed="1\n/quit\n").output
