"""The menus, the keys that speak for everyone, and the program's own play."""

import pytest

from tests.systems.chill.fight.table import MISS, armed

THREE_MORE = {"bob": {}, "cy": {}, "di": {}}
TWO = ["thing", "thing"]
FAR = ">@____!"


def test_an_ordinary_round_for_four_is_one_key(fight):
    table = fight(others=THREE_MORE, foe={"size": "large"}, map="@@@\n@!.")
    table.play(*["punch"] * 4, dice=[MISS] * 5)
    assert {option.key: option.id for option in table.game.prompt.options}["r"] == "repeat"
    table.play("repeat", dice=[MISS] * 5)
    assert [check.who for check in table.checks] == ["ann", "bob", "cy", "di", "thing"]


def test_repeat_follows_a_foe_who_has_moved(fight):
    table = fight().play("punch", dice=[56, 1])
    assert table.play("repeat", dice=[MISS, MISS]).in_order("Ann moves", "Ann attacks")


def test_repeat_asks_only_those_whose_order_no_longer_makes_sense(fight):
    table = fight(armed("revolver"), others={"bob": armed("musket")}, map=FAR + "\n#@")
    table.play("shoot-revolver", "shoot-musket", dice=[MISS] * 2)
    assert table.play("repeat").game.prompt.text == "Bob"
    assert "repeat" not in table.options


def test_every_order_is_within_three_keys(fight):
    kit = {
        "weapons": ["revolver", "spear", "automatic-rifle"],
        "skills": {"martial-arts": "master"},
    }

    def most_keys(path):
        table = fight(kit, others={"bob": {}}, foes=TWO, distance=20).play(*path)
        if table.game.prompt.text == "Bob":
            return len(path)
        for_everyone = ("back", "auto", "auto-round", "all-run", "at-thing-2")
        return max(most_keys([*path, id]) for id in table.options if id not in for_everyone)

    assert most_keys([]) == 3


def test_back_takes_nothing_away(fight):
    table = fight(foes=TWO)
    before = table.options
    assert table.play("called", "strike-for-hold", "back").options == before


def everything_offered(table):
    seen = [(option.label, option.detail) for option in table.game.prompt.options]
    table.game.answer("called")
    return seen + [(option.label, option.detail) for option in table.game.prompt.options]


def test_the_menus_give_no_weak_spot_away_until_it_is_learnt(fight):
    def menus(foe, **keys):
        return everything_offered(fight(armed("revolver"), foe, map=FAR, **keys))

    assert menus({"weak_spot": "head"}) == menus({"weak_spot": "heart"}) == menus({})
    assert menus({"weak_spot": "head"}, before=[{"learn": "thing"}])[0][0] == (
        "Shoot the thing in the head"
    )


@pytest.mark.parametrize(("lore", "node"), [([], "start"), ([{"learn": "thing"}], "won")])
def test_nor_does_the_program_use_it(fight, lore, node):
    table = fight(armed("revolver"), {"weak_spot": "head"}, map=FAR, before=lore)
    assert table.play("auto-round", dice=[36, 1], exact=False).game.node == node


def test_everyone_run_is_one_key(fight):
    assert fight(others=THREE_MORE).play("all-run").game.node == "fled"


def test_the_program_will_not_fire_past_a_friend(fight):
    table = fight(others={"bob": armed("revolver", "master")}, map="@...@!", target="ann")
    assert not table.play("auto-round", exact=False).said("Bob shoots")


def test_it_binds_a_wound(fight):
    table = fight(map=FAR, before=[{"hurt": {"wound": "heavy"}}], opening=[1, 1, 1])
    assert table.play("auto-round", "auto-round", dice=[1]).body("ann").bleeding == 0


def test_it_goes_for_a_goal(fight):
    assert fight(goals={"bell": {"text": "Ring"}}).play("auto").game.node == "bell"


def test_it_runs_from_what_it_has_seen_it_cannot_hurt(fight):
    table = fight(foe={"incorporeal": True}).play("auto", dice=[1, MISS])
    assert table.game.node == "fled"


def test_it_runs_when_the_party_is_nearly_spent(fight):
    assert fight(before=[{"hurt": {"stamina": 76}}]).play("auto").game.node == "fled"


def test_the_board_shows_everyone_and_who_is_being_asked(fight):
    board = fight(others={"bob": {}}, map=">@@%!").play("punch").game.board()
    assert "".join(tile.glyph for tile in board.tiles[0]) == ">21%a"
    assert [(each.name, each.tile.role) for each in board.figures] == [
        ("The thing", "foe"),
        ("Ann", "friend"),
        ("Bob", "active"),
    ]


def test_it_reloads_an_empty_gun(fight):
    table = fight(armed("shotgun"), map=FAR).play(*["auto-round"] * 3, dice=[MISS] * 2)
    assert table.said("2 loaded")


def test_it_drags_the_fallen_along_when_it_runs(fight):
    frail = {"abilities": {"stamina": 6}}
    table = fight(frail, others={"bob": {}}, target="ann")
    table.play("punch", "punch", dice=[MISS, MISS, 10, 1, 1, 1, 50]).play("auto-round", exact=False)
    assert not table.said("drags")
    table = fight(frail, {"incorporeal": True}, {"bob": {}}, target="ann")
    table.play("punch", "punch", dice=[1, MISS, 10, 1, 1, 1, 50]).play("auto-round")
    assert (table.said("Bob drags Ann"), table.game.node) == (True, "fled")


def test_an_archer_out_of_sight_moves_up_and_does_not_shoot(fight):
    table = fight(armed("longbow"), map="@.+.____!").play("shoot-longbow")
    assert (table.x("ann"), table.checks) == (2, [])
    assert table.play("repeat", dice=[MISS]).said("Ann shoots")
