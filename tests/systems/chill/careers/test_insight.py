"""Earning Insight Points, and spending them."""

import pytest

from gravelight.core.errors import BadAnswer

FIVE = ("paul-wysocki", "robert-samuels", "jamie-oriley", "cindy-cohen", "teri-yih")


@pytest.fixture
def trained(at_home):
    def train(envoy, *answers):
        return at_home(envoy, "Train", *answers, "back", "done").result[0]

    return train


def points(game):
    game.answer("Home")
    return [each.insight for each in game.homecoming()]


def test_the_books_two_ghosts_are_432_each_for_five(case):
    assert points(case(*FIVE, do='{ defeat = ["ghost", "ghost"] }')) == [432] * 5


def test_a_bonus_is_the_earners_own_and_stops_at_fifty_a_case(case):
    game = case(*FIVE[:2], do='{ defeat = "wolf" }', choice='insight = 20, earned_by = "nerve"')
    told = [[event.text for event in game.answer("Try")[1:]] for _ in range(4)]
    assert told == [[f"Paul earns {n} bonus Insight Points for nerve."] for n in (20, 20, 10)] + [
        []
    ]
    assert points(game) == [25 + 50, 25]


def test_the_dead_are_paid_nothing(case):
    do = '{ insight = 10, who = "each" }, { defeat = "wolf" }, { kill = "paul-wysocki" }'
    assert points(case(*FIVE[:2], do=do)) == [0, 60]


@pytest.mark.parametrize("amount", [0, 7, 55])
def test_a_bonus_goes_by_fives_up_to_fifty(refusal, amount):
    assert refusal(f"{{ insight = {amount} }}") == ["a bonus is a multiple of 5, up to 50"]


def test_the_books_investigator_climbs_a_rank_a_case(veteran, trained, case, survivor):
    adam, climb = veteran({"PCN": 52}, insight=5000), []
    for _ in range(3):
        adam = trained(adam, "skill", "professional", "investigation")
        climb.append((adam.score_in(adam.skill("investigation")), adam.insight))
        with pytest.raises(BadAnswer, match=r"one rank a case|already a master"):
            trained(adam, "skill", "investigation")
        adam = survivor(case(adam))
    assert climb == [(65, 4500), (80, 3750), (105, 2750)]


@pytest.mark.parametrize(("had", "price"), [(None, 1000), ("student", 1500), ("teacher", 2000)])
def test_martial_arts_costs_double(veteran, trained, had, price):
    envoy = veteran(skills={"martial-arts": had} if had else {}, insight=2000)
    assert trained(envoy, "skill", "melee", "martial-arts").insight == 2000 - price


@pytest.mark.parametrize(
    ("skill", "short", "enough"),
    [
        ("psychiatry", {"medicine": "student"}, {"medicine": "teacher"}),
        ("forensics", {"medicine": "teacher"}, {"medicine": "master"}),
        ("legend-lore", {"history": "master"}, {"history": "master", "anthropology": "teacher"}),
        (
            "legend-lore",
            {"history": "teacher", "anthropology": "teacher"},
            {"history": "teacher", "anthropology": "master"},
        ),
    ],
)
def test_prerequisites(veteran, trained, skill, short, enough):
    with pytest.raises(BadAnswer, match="needs"):
        trained(veteran(skills=short, insight=500), "skill", "professional", skill)
    assert trained(veteran(skills=enough, insight=500), "skill", "professional", skill).skill(skill)


def test_an_ability_rises_five_points_a_case_and_takes_skills_with_it(veteran, trained):
    ada = trained(veteran(skills={"boxing": "student"}, insight=3000), *["ability", "strength"] * 5)
    assert (ada.abilities.strength, ada.score_in(ada.skill("boxing")), ada.insight) == (65, 75, 500)
    with pytest.raises(BadAnswer, match="5 points a case"):
        trained(ada, "ability", "strength")


def test_no_ability_passes_eighty(veteran, trained):
    ada = trained(veteran({"STA": 79}, insight=1000, lost_to_wounds=9), "ability", "stamina")
    assert (ada.body.full, ada.body.stamina) == (80, 71)
    with pytest.raises(BadAnswer, match="80 is the most"):
        trained(ada, "ability", "stamina")


def test_the_art_is_learnt_a_form_at_a_time(veteran, trained):
    ada = veteran(art=["sending", "empathy"], insight=2000)
    with pytest.raises(BadAnswer, match="all of Communication comes first"):
        trained(ada, "art", "mental-shield")
    ada = trained(ada, "art", "prescient-dream", "art", "mental-shield")
    assert (len(ada.art), ada.insight) == (4, 0)


def test_the_art_opens_when_perception_reaches_sixty(veteran, trained):
    ada = veteran({"PCN": 59}, insight=1500)
    with pytest.raises(BadAnswer, match="needs Perception 60"):
        trained(ada, "art")
    assert trained(ada, "ability", "perception", "art", "feat-of-strength").insight == 0


def test_nothing_is_sold_on_credit(veteran, trained):
    with pytest.raises(BadAnswer, match="499 buys nothing yet"):
        trained(veteran(insight=499))
    with pytest.raises(BadAnswer, match="costs 750"):
        trained(veteran(skills={"boxing": "student"}, insight=749), "skill", "boxing")
