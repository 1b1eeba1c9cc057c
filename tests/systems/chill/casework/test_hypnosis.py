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


def test_it_lifts_cold_feet_for_an_hour(case):
    shaken = '{ hurt = { willpower = 60 }, who = "paul-wysocki" }'
    at = case('time = "1h"', "hypnotism", do=shaken, party="eve paul", dice=[65])
    assert at["paul"].cold_feet
    assert not at.choose("Hypnotise away cold feet")["paul"].cold_feet
    assert at.choose("Try")["paul"].cold_feet


def test_it_reaches_what_influences_them(case):
    held = HELD.format("paul-wysocki")
    at = case('say = "."', "hypnotism", do=held, party="eve paul", dice=[99, 65])
    at.choose("Call up the other will")
    assert "Something else answers, in the voice of Paul." in at.notes
    assert "Influence" in pages(at)["hate"]


def test_a_suggestion_for_a_companion_takes_no_subject(refusal):
    step = 'use = "hypnotism"\nsuggest = "calm"\nupon = "clerk"'
    assert refusal(choice=step, more='[subjects.clerk]\ntitle = "The clerk"') == [
        "'suggest' is for a companion, and 'upon' is for someone else"
    ]
