import pytest

from tests.systems.chill.bestiary.hunt import FAR, PLAIN, SLOW, TOUGH, against
from tests.systems.chill.fight.table import MISS, column

KINDS = ["werewolf", "lycanthrope", "loup-du-mal"]
MISSES = [MISS] * 3
# The moon was full on 19 October 1888.
BEFORE_THE_MOON = "1888-10-17 12:00"


@pytest.fixture
def meet(hunt):
    def begin(id, ann=None, *, has="", its=None, dice=(), **keys):
        creatures = {id: SLOW | PLAIN | {"flanks": False} | (its or {})}
        deeds = {"go": against(id, **keys), "again": against(id)}
        return hunt(ann, has=has, creatures=creatures, **deeds).play("go", dice=dice)

    return begin


def load_silver(table):
    return table.play("load-silver-item:gun")


@pytest.mark.parametrize("id", KINDS)
def test_it_has_three_armed_attacks_at_90(meet, id):
    table = meet(id).rest(dice=MISSES)
    assert [(each.base, each.key) for each in table.by(id)] == [(90, "armed")] * 3


@pytest.mark.parametrize("id", KINDS)
@pytest.mark.parametrize("weapon", ["axe", "silver-axe"])
def test_a_blow_only_takes_stamina_and_that_comes_back(meet, id, weapon):
    table = meet(id, TOUGH, has=weapon).play(f"item:{weapon}", dice=[1, 5, 5, 5, *MISSES, 7])
    assert table.by("ann")[0].result == "CK"
    assert (table.body(id).stamina, table.body(id).wounds) == (75 - 30 + 7, ())
    assert not table.stance(id).prone
    assert table.rest(dice=[*MISSES, 10]).body(id).stamina == 62


def test_it_mends_even_when_senseless_and_gets_up(meet):
    table = meet("lycanthrope", TOUGH, has="axe").play("item:axe", dice=[1, 10, 10, 10, *MISSES, 1])
    table.play("repeat", dice=[1, 10, 10, 10, 4])
    assert (table.body("lycanthrope").stamina, table.being("lycanthrope").standing) == (4, True)


@pytest.mark.parametrize("id", ["werewolf", "lycanthrope"])
def test_the_least_scratch_from_a_silver_bullet_destroys_it(meet, id):
    table = load_silver(meet(id, has="gun bullets", map=">@" + "_" * 6 + "!"))
    score = int(table.detail("shoot-item:gun").split("%")[0].removeprefix("hit "))
    table.play("shoot-item:gun", dice=[score, 10])
    assert table.by("ann")[0].result == "S"
    assert (table.world.destroyed, table.insight) == ((id,), [800])


def test_silver_is_offered_only_to_someone_who_has_it(meet):
    assert not [id for id in meet("werewolf", has="gun").everything_offered if "silver" in id]


@pytest.mark.parametrize(("its", "destroyed"), [({}, ("loup-du-mal",)), ({"slain_by": []}, ())])
def test_a_loup_du_mal_may_be_proof_against_silver(meet, its, destroyed):
    table = load_silver(meet("loup-du-mal", has="gun bullets", its=its, map=FAR))
    assert table.play("shoot-item:gun", dice=[1, 10], exact=False).world.destroyed == destroyed


def test_but_not_against_a_martyrs_blood(meet):
    table = meet("loup-du-mal", has="blood", its={"slain_by": []}).play("rite-blood", dice=[57])
    assert (table.world.destroyed, table.carried()) == (("loup-du-mal",), [])


def test_a_lycanthrope_in_human_form_is_only_a_person(meet):
    table = meet("lycanthrope", TOUGH, has="axe", shape="human")
    table.play("item:axe", dice=[1, 10, 10, 10, 10])
    assert table.said("The stranger takes a critical wound")
    assert table.world.destroyed == ("lycanthrope",)


def test_and_nothing_gives_it_away(meet):
    table = meet("lycanthrope", shape="human", fear=True).play("punch", dice=[MISS, MISS])
    words = [each.name for each in table.game.board().figures]
    words += [each.label for each in table.game.prompt.all_options]
    words += [each.what for each in table.checks]
    assert "stranger" in words[0]
    assert "lycan" not in " ".join(words).lower()
    assert (table.by("lycanthrope")[0].base, table.game.bestiary()) == (50, [])


@pytest.mark.parametrize(("id", "wounds"), [("werewolf", ("light",)), ("loup-du-mal", ())])
def test_only_a_loup_du_mal_is_as_hard_to_hurt_in_human_form(meet, id, wounds):
    table = meet(id, has="axe", shape="human").play("item:axe", dice=[57, 5, *MISSES, 1])
    assert table.body(id).wounds == wounds


def test_a_werewolf_changes_in_an_instant_and_only_then_is_feared(meet):
    table = meet("werewolf", shape="human", fear=True).rest(dice=[*MISSES, 10, 1])
    assert [each.base for each in table.by("werewolf")] == [90] * 3
    assert [each.column for each in table.by("ann")] == [8]
    assert table.being("werewolf").short_name == "the werewolf"


def test_the_blood_is_not_offered_against_a_disguise(meet):
    assert "rite-blood" not in meet("loup-du-mal", has="blood", shape="human").everything_offered


def test_a_shape_is_not_kept_for_the_next_meeting(meet):
    table = meet("lycanthrope", shape="human", map=FAR).play("flee").play("again")
    assert [each.base for each in table.rest(dice=MISSES).by("lycanthrope")] == [90] * 3


@pytest.mark.parametrize("id", KINDS)
def test_its_bite_passes_the_curse_on_and_its_claws_do_not(meet, id):
    table = meet(id).rest(dice=[90, 1, 90, 1, MISS])
    assert table.kinds() == []
    assert table.rest(dice=[MISS, MISS, 90, 1]).kinds() == ["lycanthropy"]


@pytest.fixture
def bitten(hunt):
    deeds = {
        "bite": {"prey": "werewolf", "who": "ann"},
        "cure": {"cure": "lycanthropy", "who": "ann"},
        "fight": against("zombie", map=">@@____!"),
    }
    return hunt(others={"bob": {}}, has="gun", clock=BEFORE_THE_MOON, **deeds).play("bite")


@pytest.fixture
def beast(bitten):
    """She has changed, and has passed her first Willpower check."""
    return bitten.play("1d").play("6h", dice=[1]).play("1m", dice=[60])


def test_the_change_takes_1d10_helpless_minutes_at_the_first_full_moonrise(bitten):
    assert bitten.play("1d").ann.able
    assert not bitten.play("6h", dice=[2]).play("1m").ann.conscious
    scores = bitten.play("1m", dice=[60]).ann.abilities
    assert (scores.strength, scores.agility, scores.dexterity) == (90, 90, 0)


def test_she_checks_each_hour_and_is_herself_at_dawn(beast):
    beast.play("12h", dice=[60] * 11)
    assert (beast.ann.able, beast.ann.abilities.dexterity) == (True, 66)
    assert (beast.body("bob").stamina, beast.kinds()) == (100, ["lycanthropy"])


def test_when_a_check_fails_she_mauls_a_friend_and_may_pass_it_on(beast):
    beast.play("1h", dice=[61, 90, 1, MISS, 90, 1])
    assert (beast.body("bob").wounds, beast.kinds("bob")) == (("light",) * 2, ["lycanthropy"])


def test_it_is_three_nights_running_and_then_none_until_the_next_moon(beast):
    beast.play("12h", dice=[60] * 11)
    for _ in range(2):
        beast.play("1d", dice=[1, *[60] * 12])
    beast.play("7d", "7d", "7d", "2d", "2d")
    assert beast.play("7d", exact=False).said("sees the moon")


def test_in_a_fight_she_checks_each_round(beast):
    table = beast.play("fight", dice=[60])
    assert "strike" in table.options
    assert not [id for id in table.everything_offered if "gun" in id]


def test_and_turns_on_the_nearest_person_if_she_fails(beast):
    table = beast.play("fight", "other", "rest", dice=[61, 90, 1, MISS, MISS, 60])
    assert table.body("bob").wounds == ("light",)


def test_the_story_can_cure_it(bitten):
    assert bitten.play("cure").play("7d").ann.able


def test_someone_in_a_coma_does_not_change(hunt):
    deeds = {"bite": {"prey": "werewolf", "who": "ann"}, "venom": {"prey": "mamba", "who": "ann"}}
    table = hunt(column(4, stamina=50), others={"bob": {}}, clock=BEFORE_THE_MOON, **deeds)
    table.play("bite", "venom", "1m", dice=[MISS, 1, 40, 10]).play("7d")
    assert (table.body("ann").state, table.kinds()) == ("coma", ["lycanthropy"])


def test_no_one_sees_it_mend_once_it_has_gone(meet):
    table = meet("werewolf", tease=1).play("punch", dice=[47, 5, 5, *MISSES, 1])
    assert not table.rest().said("regains Stamina")
