"""What Hypnotism brings out of a companion."""

STOLEN = '{ learn = "ghoul" }, ' + ", ".join(
    f'{{ evil_way = "steal-memory", by = "vampire", who = "{id}" }}'
    for id in ("eve", "paul-wysocki")
)
HELD = '{{ evil_way = "influence", by = "hate", who = "{}" }}'


def pages(at):
    return {page.id: str(page.sections) for page in at.game.bestiary()}


def test_it_brings_out_what_steal_memory_took_and_who_took_it(case):
    at = case('say = "."', "hypnotism", do=STOLEN, party="eve paul", dice=[1, 1, 65])
    assert "ghoul" not in pages(at)
    at.choose("Try hypnosis")
    assert "Steal Memory" in pages(at)["vampire"]
    assert "How it attacks" in pages(at)["ghoul"]
    assert at.notes[-1] == "Paul wakes, and remembers none of it."
    assert at["paul"].has("amnesia")
    assert "Try hypnosis" not in at.options


def test_it_names_what_influences_them_and_a_failure_waits_a_day(case):
    at = case(
        'say = "."', "hypnotism", do=HELD.format("paul-wysocki"), party="eve paul", dice=[99, 66]
    )
    assert at.detail("Try hypnosis") == "Hypnotism · Eve 65% · up to 10 minutes"
    assert "Try hypnosis" not in at.choose("Try hypnosis").options
    at = case(
        'use = "hypnotism"',
        "hypnotism",
        do=HELD.format("paul-wysocki"),
        party="eve paul",
        dice=[99, 65],
    )
    assert "In a flat voice, Paul names the other will: the hate." in at.choose("Try").notes
    assert "Influence" in pages(at)["hate"]


def test_no_one_can_hypnotise_themselves(case):
    at = case('use = "hypnotism"', "hypnotism", do=HELD.format("eve"), dice=[99])
    assert "Try hypnosis" not in at.options
    assert at.detail("Try") == "Hypnotism · there is no one to hypnotise"
