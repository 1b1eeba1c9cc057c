"""What goes on from one case to the next."""

import pytest

from gravelight.core.errors import GravelightError
from gravelight.core.frozen import replace
from gravelight.core.narration import sheet_lines
from gravelight.systems.chill.rules.beings import Friend
from gravelight.systems.chill.rules.conditions import KINDS, Condition
from gravelight.systems.chill.rules.sky import DAY, HOUR
from gravelight.systems.chill.system import CHILL


def now(game):
    return game.position.state.world.party[0]


def notes(events):
    return [event.text for event in events if event.type == "note"]


def test_wounds_go_on_but_a_fright_and_a_lost_breath_do_not(veteran, case, survivor):
    do = '{ hurt.wound = "light" }, { hurt.stamina = 5, hurt.willpower = 30 }'
    game = case(veteran(), do=do, dice=[4])
    ada = now(case(survivor(game)))
    assert (ada.body.wounds, ada.body.stamina, ada.willpower) == (("light",), 50 - 8, 50)
    assert ada.cases == ("Tiny (victory)",)


def test_luck_scars_friends_and_standing_go_on_and_show_on_the_sheet(veteran, case, survivor):
    ada = replace(
        veteran({"LUCK": 0}, conditions=[{"kind": "scarred", "count": 2}]),
        friends=(Friend("pike", "Sergeant Pike"),),
        rebuffed_by=("vicar",),
        warned=True,
    )
    after = now(case(survivor(case(ada, do='{ defeat = "ghoul" }'))))
    assert (after.abilities.luck, after.rebuffed_by) == (0, ("vicar",))
    lines = {line.strip() for line in sheet_lines(CHILL.sheet(after))}
    assert {"Friends: Sergeant Pike", "Scars: 2", "Has beaten: ghoul", "S.A.V.E.: warned"} <= lines


def test_what_was_met_frightens_less_and_what_was_beaten_not_at_all(veteran, case, survivor):
    first = case(veteran(), do='{ fear = "ghoul" }, { defeat = "ghost" }', dice=[1])
    second = case(survivor(first), do='{ fear = "ghoul" }, { fear = "ghost" }', dice=[1])
    (was,), (is_now,) = (
        [e.column for e in g.opening if e.type == "check"] for g in (first, second)
    )
    assert is_now == was - 1


def test_an_adventure_can_ask_after_a_career(veteran, case):
    say = "{actor.cases} {actor.has_met('ghoul')} {actor.has_beaten('ghoul')} {actor.has_pack}"
    game = case(veteran(cases=["One", "Two"], met=["ghoul"]), do=f'{{ say = "{say}" }}')
    assert game.opening[-1].text.lower() == "2 true false false"


def test_what_was_due_in_a_day_is_due_a_day_into_the_next_case(veteran, case, survivor):
    ada = veteran(conditions=[{"kind": "ailing", "until": 3 * DAY}])
    ada = survivor(case(ada, top='clock = "1984-03-01 22:00"', do='{ sleep = "2d" }'))
    game = case(ada, top='clock = "1890-01-01 03:00"', choice='time = "12h"')
    game.answer("Try")
    assert now(game).has("ailing")
    game.answer("Try")
    assert not now(game).has("ailing")


def test_a_use_of_the_art_counts_for_as_long_as_it_would_have(veteran, case, survivor):
    used = {"discipline": "prescient-dream", "subject": "", "at": -HOUR}
    ada = survivor(case(veteran(practised=[used]), do='{ time = "2h" }'))
    game = case(ada, top='clock = "1890-01-01 10:00"')
    assert [each.at for each in now(game).practised] == [7 * HOUR]
    assert survivor(case(ada, do='{ sleep = "7d" }')).practised == ()


def test_what_holds_someone_for_minutes_is_left_behind(veteran, case, survivor):
    brief = (Condition("blurred", until=DAY), Condition("poisoned", due=DAY))
    assert survivor(case(replace(veteran(), conditions=brief))).conditions == ()


def test_lycanthropy_follows_the_next_cases_moon(veteran, case, survivor):
    game = case(veteran({"STA": 80}), top='clock = "1984-03-01 12:00"', do='{ prey = "werewolf" }')
    ada = survivor(game)
    # The moon was full on 13 July 1984.
    game = case(ada, "paul-wysocki", top='clock = "1984-07-09 12:00"', choice='sleep = "1d"')
    changes = ["sees the moon" in " ".join(notes(game.answer("Try"))) for _ in range(4)]
    assert changes[:2] == [False, False]
    assert True in changes[2:]


def test_a_haunter_comes_at_midnight_though_the_next_case_knows_nothing_of_it(veteran, case):
    hold = {"kind": "influenced", "by": "old-tom", "degree": "L", "haunting": 90, "due": HOUR}
    game = case(
        veteran(conditions=[hold]), top='clock = "1984-03-01 20:00"', choice='sacrifice = "actor"'
    )
    assert now(game).has("influenced").due == DAY
    game.answer("Try")
    assert not now(game).has("influenced")


def test_a_curse_ends_when_its_maker_is_destroyed_in_a_later_case(veteran, case, survivor):
    ada = survivor(case(veteran(conditions=[{"kind": "wasting", "by": "ghoul", "count": 12}])))
    assert ada.body.full == 38
    assert now(case(ada, do='{ defeat = "ghoul" }')).body.full == 50


def test_rest_heals_at_the_books_rate_under_a_doctor(veteran, at_home):
    # Stamina 50 is column 4: 2 a day, doubled. 18 points take five days.
    sitting = at_home(veteran(wounds=["light", "heavy"], lost_to_wounds=18), "rest", "done")
    assert notes(sitting.page) == ["After 5 days of rest, Ada is fit again."]
    assert sitting.result == [veteran()]


def test_rest_ends_a_coma_and_what_the_art_can_lift_but_no_scar(veteran, at_home, case):
    conditions = [{"kind": kind} for kind in ("blind", "evil-eye", "scarred")]
    ada = veteran(state="coma", out_for=3 * DAY, lost_to_wounds=50, conditions=conditions)
    with pytest.raises(GravelightError, match="no one in the party is on their feet"):
        case(ada)
    (ada,) = at_home(ada, "rest", "done").result
    assert (ada.standing, ada.body.stamina) == (True, 50)
    assert [each.kind for each in ada.conditions] == ["scarred"]


def test_a_fever_is_treated_and_can_still_kill(veteran, at_home):
    fever = {"kind": "diseased", "degree": "failure", "due": DAY}
    ada = veteran(lost_to_wounds=45, conditions=[fever])
    assert at_home(ada, "rest", "done", dice=[80]).result == [veteran()]
    assert not at_home(ada, "rest", "done", dice=[81, 5, 47]).result[0].alive


@pytest.mark.parametrize("kind", ["wasting", "incubating"])
def test_rest_is_not_offered_to_the_wasting_nor_gives_away_what_is_hidden(veteran, at_home, kind):
    ada = veteran(wounds=["light"] * (kind == "wasting"), conditions=[{"kind": kind, "due": DAY}])
    sitting = at_home(ada)
    assert [each.id for each in sitting.prompt.options] == ["done"]
    assert bool(KINDS[kind].label) == (kind in "".join(sheet_lines(sitting.sheet)))


@pytest.mark.parametrize(
    ("year", "skills", "extras"),
    [
        (1888, {"medicine": "student"}, "camera, notebook, reference books and medical bag"),
        (1925, {}, "camera, tape recorder and notebook"),
        (1984, {}, "camera, tape recorder, notebook and typewriter"),
    ],
)
def test_the_pack_suits_the_year_and_its_owner(veteran, case, year, skills, extras):
    game = case(veteran(skills=skills, pack=True), top=f'clock = "{year}-01-01 12:00"')
    assert any(line.endswith(extras) for line in sheet_lines(game.sheets()[0]))


def test_the_packs_silver_bullets_can_be_fired_and_are_made_good(veteran, case, survivor):
    ada = replace(veteran(pack=True), weapons=("revolver",))
    fight = 'fight = { foes = ["werewolf"], distance = 20, fear = false, surprise = false }'
    game = case(ada, do='{ learn = "werewolf" }', choice=fight)
    game.answer("Try")
    assert any("silver" in each.label.lower() for each in game.prompt.options)
    spent = case(replace(ada, spare={"special:pack:silver-bullets": 1}))
    assert "Silver bullets ×1" in spent.statuses()[0].gear
    assert "Silver bullets ×6" in case(survivor(spent)).statuses()[0].gear


def test_an_envoy_cannot_share_an_id_with_a_creature(veteran, case):
    with pytest.raises(GravelightError, match="needs another id: 'ghoul' is a creature's"):
        case(replace(veteran(), id="ghoul"))


def test_an_envoy_cannot_share_an_id_with_one_of_the_storys_people(veteran, case):
    with pytest.raises(GravelightError, match="needs another id: 'vicar' is Mr Pask's here"):
        case(replace(veteran(), id="vicar"), more='[people.vicar]\nname = "Mr Pask"')
