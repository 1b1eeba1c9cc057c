"""What can be counted of Low Water, and that its clues follow whoever is guilty."""

import tomllib

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.engine.theories import true_inferences

SUSPECTS = {1: "Dr. Verrall", 2: "Mrs. Orme", 3: "Mr. Lisle"}


@pytest.fixture(scope="module")
def adventure():
    return load_adventure("low-water")


def values_of(key, table):
    """Every value under `key`, at any depth."""
    if isinstance(table, dict):
        if key in table:
            yield table[key]
        table = list(table.values())
    if isinstance(table, list):
        for each in table:
            yield from values_of(key, each)


def read(folder, pattern):
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob(pattern))]


@pytest.fixture(scope="module")
def nodes(adventure):
    files = read(adventure.path.parent, "**/*.toml")
    return [node for file in files for node in file.get("nodes", {}).values()]


def play(adventure, culprit, *answers):
    """The first die of the game draws the culprit."""
    game = Game.start(adventure, ["pablo-rodriguez"], seed=1, dice=[culprit])
    told = [event for answer in ("walk", *answers) for event in game.answer(answer)]
    return game, " ".join(event.text for event in told if event.type == "text")


def test_it_is_full_length(nodes):
    prose = [node.get("text", "") for node in nodes]
    endings = [node["ending"] for node in nodes if "ending" in node]
    assert len(nodes) >= 90
    assert len(" ".join(prose).split()) >= 12_000
    assert len(endings) >= 5
    assert endings.count("victory") >= 3


def test_its_scenes_use_six_disciplines_of_the_evil_way(nodes):
    assert len(set(values_of("evil_way", nodes))) >= 6


@pytest.mark.parametrize(
    "skill",
    [
        "investigation",
        "journalism",
        "photography",
        "anthropology",
        "antiques",
        "acting",
        "disguise",
        "modeling",
    ],
)
def test_a_skill_opens_a_choice_of_its_own(nodes, skill):
    choices = [choice for node in nodes for choice in node.get("choices", [])]
    assert any(f"has_skill('{skill}')" in choice.get("when", "") for choice in choices)


@pytest.mark.parametrize("fact", ["sorted", "ending", "two-beds", "ford"])
def test_each_fact_that_a_way_to_win_turns_on_has_three_sources(nodes, fact):
    def tells(node):
        told = values_of("discover", node)
        return any(fact in (each if isinstance(each, list) else [each]) for each in told)

    assert sum(map(tells, nodes)) >= 3


def test_the_deep_check_proves_it(adventure):
    exploration = explore(adventure)
    assert exploration.proved
    assert not exploration.findings


def test_the_flows_visit_every_node(adventure):
    visited = set()
    for flow in read(adventure.path.parent, "flows/*.flow.toml"):
        game = Game.start(adventure, flow["party"], seed=flow["seed"])
        events = list(game.opening)
        for answer in flow["answers"]:
            events += game.answer(answer)
        visited |= {event.node for event in events if event.type == "scene"}
    assert visited == set(adventure.nodes)


@pytest.mark.parametrize(
    ("culprit", "way", "clue"),
    [
        (1, ("bridge", "pask", "door"), "curved handle"),
        (2, ("bridge", "pask", "door"), "half circle with rays"),
        (3, ("bridge", "pask", "door"), "fish on a stick"),
        (1, ("advertiser", "work"), "chair beside the Vicar"),
        (2, ("advertiser", "work"), "chair beside Sir Hugh"),
        (3, ("advertiser", "work"), "chair at the foot"),
    ],
)
def test_evidence_that_takes_no_roll_points_at_the_culprit(adventure, culprit, way, clue):
    game, text = play(adventure, culprit, "out", *way)
    assert game.vars["name"] == SUSPECTS[culprit]
    assert clue in text


@pytest.mark.parametrize("culprit", SUSPECTS)
@pytest.mark.parametrize(("number", "named"), [(1, "verrall"), (2, "orme"), (3, "lisle")])
def test_only_the_right_name_spoils_its_bed(adventure, culprit, number, named):
    game, _ = play(adventure, culprit, "taproom", "denounce", named)
    assert game.vars["bed_spoiled"] == (number == culprit)
    assert (game.node == "wrong-house") == (number != culprit)


@pytest.mark.parametrize(
    ("way", "words", "answer"),
    [
        ((), "examine Hetty's neck", "two marks"),
        ((), "search the yard under Hetty's window", "two white footprints"),
        ((), "borrow silver from Mrs. Setchell", "christening spoon"),
        ((), "wire S.A.V.E. about the three suspects", "TEST THE PERSON"),
        (("out", "bridge"), "ask Dack about the widow", "Veil"),
        (("dusk", "out", "lane", "surgery", "call"), "test the doctor with silver", "florin"),
    ],
)
def test_typed_words_are_answered_alike_whoever_is_guilty(adventure, way, words, answer):
    answers = set()
    for culprit in (1, 2, 3):
        game = play(adventure, culprit, *way, "/do", "say")[0]
        answers.add(" ".join(each.text for each in game.answer(words) if each.type == "text"))
    (only,) = answers
    assert answer in only


@pytest.mark.parametrize("is_guarded", [False, True])
def test_a_guard_spares_hetty_the_worst_of_tuesday(adventure, is_guarded):
    game = Game.start(adventure, ["pablo-rodriguez", "teri-yih"], seed=1)
    guard = ["/do", "guard:hetty", "teri-yih"] if is_guarded else []
    day = ["dusk", "up", "ten"]
    for answer in ("walk", "pablo-rodriguez", *day, "street", "back", *guard, *day, "run"):
        game.answer(answer)
    assert (game.vars["dack_dead"], game.vars["hetty_weak"]) == (False, not is_guarded)


@pytest.mark.parametrize("culprit", SUSPECTS)
def test_an_evening_is_lost_at_two_houses_so_one_look_names_no_one(adventure, culprit):
    lost = []
    for number, house in enumerate(("surgery", "dial", "mill"), 1):
        _, text = play(adventure, culprit, "dusk", "out", "lane", house, "call", "glass")
        lost += [number] if "having spent a pleasant evening" in text else []
    assert (len(lost), culprit in lost) == (2, True)


@pytest.mark.parametrize("culprit", SUSPECTS)
def test_each_clue_that_clears_a_neighbour_names_the_one_that_its_inference_does(
    adventure, culprit
):
    game, _ = play(adventure, culprit)
    run, facts = game._halt.run, adventure.system_tables["facts"]
    clearing = [e for e in true_inferences(run) if len(e.rules_out.get("who", ())) == 1]
    assert len(clearing) == 3
    for each in clearing:
        name = adventure.questions["who"].candidates[each.rules_out["who"][0]].text.line(run)
        assert name in facts[each.needs[0]].text.line(run)


def test_the_notebook_earns_a_print_and_the_print_the_seating(adventure):
    to_loames, to_vicar = "show:loames:notebook", "show:aldous:print"
    way = "out", "advertiser", "work", "/do", to_loames, "out", "inn", "up", "ten", "door"
    _, text = play(adventure, 1, *way, "out", "church", "/do", to_vicar)
    assert "I had the doctor by me" in text
