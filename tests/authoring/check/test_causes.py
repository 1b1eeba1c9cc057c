"""One slip in a sound story gets one fault, on the line of the slip, that names its cause."""

import pytest

from gravelight.authoring.check.checker import check_adventure

STORY = """
money = { variable = "coins", unit = ["groat", "groats"] }

[vars]
coins = 5
dread = { label = "Unease", max = 4 }
guests = { label = "Guests", value = [] }
title = "Clerk"

[characters.ivo]
name = "Ivo"
abilities = { STR = 40, DEX = 50, AGL = 48, PER = 44, PCN = 72, WPR = 52, LUCK = 30, STA = 40 }

[items.wick]
name = "Wick"
stack = true
price = 1

[items.tin-cup]
name = "Tin cup"
price = 2

[triggers.panic]
when = "dread >= 4"
do = [{ goto = "end" }]

[nodes.start]
text = "A yard, {title}."
choices = [
  { text = "Market", visit = "stall" },
  { text = "Knock", visit = "porch", with = { host = "A nun" } },
  { text = "Hire", when = "not party.includes('ivo')", join = "ivo" },
  { text = "Burn", when = "has('wick')", add.dread = 1 },
  { text = "Invite", add.guests = "Una" },
  { text = "Note", remember.asked_una = true },
  { text = "Lane", when = "'Una' in guests", draw = "lane", goto = "end" },
]

[nodes.stall]
text = "Wares."
choices = [{ buy = "wick" }, { buy = "tin-cup" }, { text = "Go", back = true }]

[nodes.porch]
params = { host = "No one" }
text = "{host} answers."
goto = "parting"

[nodes.parting]
text = "{host} shuts the door."
back = true

[nodes.toad]
deck = "lane"
text = "A toad."
back = true # of the toad

[nodes.end]
text = "Over."
ending = "other"
"""
TOAD = "back = true # of the toad"

SLIPS = [
    ('do = [{ goto = "end" }]', 'goto = "end"', 'do = [{ goto = "end" }]'),
    ('do = [{ goto = "end" }]', 'give = "wick"\namount = 2', 'do = [{ give = "wick" }]'),
    ('do = [{ goto = "end" }]', "set.dread = 0", "do = [{ set.dread = ... }]"),
    ('do = [{ goto = "end" }]', 'then = "end"', "do = [{ ... }]"),
    ("price = 2", 'goto = "end"\nprice = 2', 'do = [{ goto = "end" }]'),
    ("add.dread = 1", 'random = [{ goto = "end" }]', 'then = [{ goto = "end" }]'),
    ("add.dread = 1", 'do = [{ if = "dread > 1", goto = "end" }]', "write when = "),
    ('label = "Unease"', 'label = "Unease", min = 1', "never falls below 0"),
    ('add.guests = "Una"', "set.guests = \"guests + 'Una'\"", 'add.guests = "a name"'),
    ('add.guests = "Una"', "set.guests = \"guests - 'Una'\"", 'remove.guests = "a name"'),
    ("has('wick')", "wick > 0", "count('wick')"),
    ("has('wick')", "tin-cup", "has('tin-cup')"),
    ("has('wick')", "has('ivo')", "party.includes('ivo')"),
    ("has('wick')", "ivo", "party.includes('ivo')"),
    ("has('wick')", "party.has('ivo')", "party.includes('character')"),
    ("has('wick')", "stall", "visited('stall')"),
    ("has('wick')", "asked_una", "recalls('asked_una')"),
    ("has('wick')", "remembers('asked_una')", "recalls('fact')"),
    ("has('wick')", "unease > 1", "the label of the variable 'dread'"),
    ("add.dread = 1", "add.wick = -1", "'give' or 'take'"),
    ("add.dread = 1", 'take = "ivo"', "'leave'"),
    ("add.dread = 1", 'add.title = " Royal"', 'set.title = "{title} and more"'),
    ("A yard,", "{actor.she},", "actor.they"),
    ("A yard,", "{has(wick)},", "write has('wick')"),
    ("A yard,", "{has('wick', 2)},", "count('wick') >= 2"),
    ("A yard,", "{money},", "goes by its own name"),
    ("A yard,", "{dread == '1'},", "take away the quotes"),
    ("price = 2", "do = [{ give.wick = 2 }]\nprice = 2", 'give = "ID", amount = 2'),
    ("price = 2", 'do = [{ give = "wick", to = "ivo" }]\nprice = 2', "write 'who'"),
    ("price = 2", 'do = [{ add.party = "ivo" }]\nprice = 2', "'join' and 'leave'"),
    ("price = 2", "do = [{ set.asked_una = true }]\nprice = 2", "remember.asked_una"),
    ("price = 2", 'do = [{ ending = "defeat" }]\nprice = 2', "a node of its own"),
    ('"Go", back = true', '"Go", back = true, goto = "end"', "never reached"),
    ("add.dread = 1", "add.dread = 1, back = true", "or leave by 'goto'"),
    ("A yard,", "{ivo.name},", "as plain words"),
    ("A yard,", "{wick.count},", "count('wick')"),
    ("[nodes.end]", '[decks.lane]\ncards = ["toad"]\n[nodes.end]', 'deck = "NAME" in each'),
    ('name = "Tin cup"', 'stackable = true\nname = "Tin cup"', "stack = true"),
    ('"Go", back = true', '"Go", back = "start"', "'back' takes no node"),
    ('params = { host = "No one" }', 'params = ["host"]', 'params = { host = "..." }'),
    ('with = { host = "A nun" }', 'with = ["A nun"]', "with = { host = ... }"),
    ('["groat", "groats"]', '"groat"', "the word for one and the word for more"),
    ('visit = "stall"', 'goto = "stall"', 'write visit = "stall"'),
    ('visit = "porch", with = { host = "A nun" }', 'goto = "porch"', 'write visit = "porch"'),
    (TOAD, 'goto = "start"', "write back = true"),
    ("add.dread = 1", 'set.dread = "+1"', "add.dread = 1"),
    ("add.dread = 1", "set.dread = +1", "add.dread = 1"),
    ("add.dread = 1", "set.coins = -1", "add.coins = -1"),
    ("add.dread = 1", "set.dread = -1", "add.dread = -1"),
    ("add.dread = 1", 'add.dread = "dread + 1"', "add.dread = 1"),
    ("add.dread = 1", 'add.guests = "title"', 'write "{title}"'),
    ("add.dread = 1", 'set.title = "actor.name"', 'write "{actor.name}"'),
    ("add.dread = 1", "set.title = \"'Old ' + title\"", 'write "Old {title}"'),
    ("add.dread = 1", "set.title = \"'A' if dread > 1 else 'B'\"", "{'A' if dread > 1 else 'B'}"),
    ('host = "A nun"', 'host = "title"', 'write "{title}"'),
    ("dread >= 4", "dread > 4", "write dread >= 4"),
    ("A yard,", "{if dread < 0}Calm{end if}", "write dread <= 0"),
    ("add.dread = 1", "do = [{ set.title = 'Dean', when = \"title == 'clerk'\" }]", "'Clerk'?"),
    ("add.dread = 1", 'ask = "Who?", on."{title}" = "end"', "lower(reply) == lower(title)"),
    ("add.dread = 1", 'ask = "Who?", on.bo = "end", on.else = "end"', "write on.other"),
    ("add.dread = 1", 'set.coins = "-dread"', 'write add.coins = "-dread"'),
    ("add.dread = 1", "add.coins = -2", "can fall below 0"),
    ("add.dread = 1", 'add.dread = "%-20"', "there is no fairmath"),
    ("add.dread = 1", 'set.dread = "dread %+ 20"', "there is no fairmath"),
    ("add.dread = 1", "set.title = \"'Dean'\"", 'write "Dean"'),
    ("add.dread = 1", "set.title = \"title & 's'\"", 'write "{title}s"'),
    ("add.dread = 1", 'set.title = "upper(title)"', 'write "{upper(title)}"'),
    ("add.dread = 1", "restore.willpower = 10", 'takes no dot; write restore = "willpower"'),
    ("add.dread = 1", 'restore = ["willpower"]', "a list is not allowed here; write only"),
    ("add.dread = 1", 'forget = "asked_una"', "remember.asked_una = false"),
    ("add.dread = 1", 'use = "wick"', "'wick' is an item"),
    ("add.dread = 1", 'give = "{title}"', "cannot come from a variable"),
    ("add.dread = 1", "give = \"'wick'\"", "take away the inner quotes"),
    ("add.dread = 1", 'give = "3 wick"', "amount = 3"),
    ("add.dread = 1", 'time = "{dread}h"', "from the variable 'dread'"),
    ('"A nun"', "\"'A nun'\"", 'write "A nun"'),
    ('with = { host = "A nun" }', 'host = "A nun"', 'write with = { host = "A nun" }'),
    ('visit = "stall"', 'visit = "stall", with = { n = 1 }', "[nodes.stall]: params = { n = 1 }"),
    ('deck = "lane"', 'weight = "dread"\ndeck = "lane"', "from the variable 'dread'"),
    ("stack = true", "uses = 3", "'take' one at each use"),
    ("{title}", "${title}", "the '$' will be printed; write {title}"),
    ("{host} answers", "$!{host} answers", "write {capitalise(host)}"),
    ("A yard,", "{title.capitalize()}", "write capitalise(name)"),
    ("A yard,", "{plural(coins)}", "plural(fee, 'shilling')"),
    ("A yard,", "{plural(coins, egg)}", "put it in quotes: 'egg'"),
    ("A yard,", "{clock.hour}:{clock.minute}", "write {clock.time}"),
    ("A yard,", "{companion.name}", "as plain words"),
    ("A yard,", "[i]A yard[/i]", "*italic*"),
    ("dread >= 4", "actor == 'ivo'", "write actor.name"),
    ("dread >= 4", "actor.name == 'ivo'", "write actor.name == 'Ivo'"),
    ("dread >= 4", "clock.time == '17:00'", "compare the hour"),
    ("dread >= 4", "clock.hour >= 24", "from 0 to 23"),
    ("dread >= 4", "clock.weekday == 'friday'", "has a capital"),
    ("dread >= 4", "has('wick') > 2", "write count('wick')"),
    ("dread >= 4", "title == 'Clerk' or 'Dean'", "compare a variable with it"),
    ("add.dread = 1", 'do = [{ goto = "back" }]', "write back = true"),
    ("add.dread = 1", "time = 5", "'2h 30m'"),
    ("add.dread = 1", 'do = [{ wait = "1h" }]', "write 'time'"),
    ("add.dread = 1", 'ask = "Who?", into = "title", default = "Bo"', "the first value"),
    ("stack = true", "sell_price = 3", "may give its own"),
    ("A yard,", "{actor.is}", "actor.verb('are')"),
    ("A yard,", "{upper('{title}')}", "does not fill in"),
    ("A yard,", "{}", "these braces are empty"),
]
MEANT = [
    ('"A nun"', '"{actor.name}"'),
    ('"No one"', '"{title}"'),
    ("add.dread = 1", 'do = [{ add.coins = -2, when = "coins >= 2" }]'),
    ("A yard,", "${coins}, {clock.minute} past, 20%-30% off,"),
    ("add.dread = 1", "set.title = \"'Go away.'\""),
    ("add.dread = 1", "say = \"'Hush'\""),
    ("add.dread = 1", 'ask = "Who?", on.else = "end", on.other = "end"'),
    ("dread >= 4", "clock.day * 24 + clock.hour >= 24"),
    ("add.dread = 1", "set.coins = 1"),
    ("add.dread = 1", 'set.title = "Clerk + cook"'),
    ("add.dread = 1", "do = [{ set.title = 'guests', when = \"title != 'guests'\" }]"),
    ("add.dread = 1", "do = [{ ask = 'Who?', into = 'title', when = \"title == 'Dean'\" }]"),
    ("dread >= 4", "coins + dread > 4"),
    ("dread >= 4", "dread > 4 - coins"),
    ("dread >= 4", "dread == 2"),
    (TOAD, 'goto = "end"'),
    (TOAD, 'do = [{ goto = "start" }]'),
]


@pytest.fixture
def faults(write_story):
    """Check the story with one change. Return the faults, and the first line that was changed."""

    def check(old, new):
        assert STORY.count(old) == 1
        path = write_story(STORY.replace(old, new))
        above = path.read_text("utf-8").partition("\nmoney")[0] + STORY.partition(old)[0]
        return check_adventure(path).faults, above.count("\n") + 1

    return check


@pytest.mark.parametrize(("old", "new", "cause"), SLIPS, ids=[each[1] for each in SLIPS])
def test_a_slip_is_one_fault_with_its_own_remedy(faults, old, new, cause):
    [fault], line = faults(old, new)
    assert cause in fault.message
    assert (fault.line, fault.hint) == (line, "")


@pytest.mark.parametrize(("old", "new"), MEANT, ids=[each[1] for each in MEANT])
def test_what_is_probably_meant_is_no_fault(faults, old, new):
    assert faults(old, new)[0] == []


def test_a_companion_with_no_join_is_warned_of_unless_the_party_lists_them(write_story):
    story = STORY.replace('join = "ivo"', 'say = "No."')
    assert [e.code for e in check_adventure(write_story(story)).faults] == ["companion-never-joins"]
    assert check_adventure(write_story(f'party = ["ivo"]{story}')).faults == []


def test_one_of_a_cast_is_warned_of_only_if_a_choice_invites_them(write_story):
    ivo = STORY[STORY.index("[characters.ivo]") : STORY.index("[items.wick]")]
    story = 'party = ["bo"]' + STORY.replace('join = "ivo"', 'say = "No."')
    story += "".join(ivo.replace("ivo", id).replace("Ivo", id.title()) for id in ("bo", "cy"))
    assert check_adventure(write_story(story)).faults == []
    [fault] = check_adventure(write_story(story.replace('"Hire"', '"Hire Ivo"'))).faults
    assert fault.code == "companion-never-joins"


def test_a_first_value_is_not_filled_in(faults):
    [fault], line = faults('title = "Clerk"', 'title = "{coins}"')
    assert (fault.code, fault.line) == ("literal-braces", line)


def test_params_that_are_left_out_are_one_fault(faults):
    [fault], _ = faults('params = { host = "No one" }', "")
    assert 'params = { host = "A nun" }' in fault.message


def test_words_can_be_given_for_any_name_of_the_rules(faults):
    assert faults("[nodes.end]", "[words.halt]\n[nodes.end]")[0] == []


def test_a_character_for_other_rules_is_told_the_keys_and_bases_of_these(write_story):
    body = '[characters.ivo]\nname = "Ivo"\nabilities.STR = 4\n[nodes.start]\ntext = "x"\n'
    report = check_adventure(write_story(body + 'ending = "other"', "cryptcrawl"))
    base, abilities = (each.message for each in report.faults)
    assert base.startswith("'base' is missing here; use '")
    assert "under these rules its keys are about, aces" in abilities


@pytest.mark.parametrize(
    ("header", "outcomes", "codes"),
    [
        ("", 'on.fled = [{ say = "Run." }, { goto = "end" }]', ["ending-for-anyone"]),
        ("", 'on.all_fled = "end"', []),
        ("", 'on.fled = "end", on.all_fled = "end"', []),
        ("", 'on.fled = "start"', []),
        ("party_size = [1, 1]", 'on.fled = "end"', []),
    ],
)
def test_one_who_flees_is_warned_of_if_that_ends_the_story(write_story, header, outcomes, codes):
    story = header + STORY.replace('"Burn",', '"Burn", add.dread = 1 }, { text = "Look",', 1)
    story = story.replace("')\", add.dread = 1", f"')\", fear = 3, {outcomes}")
    assert [each.code for each in check_adventure(write_story(story)).faults] == codes


@pytest.mark.parametrize(
    ("item", "choice", "codes"),
    [
        ("do = [{ back = true }]", "", ["back-without-visit"]),
        ('do = [{ take = "tin-cup" }, { back = true }]', "", ["back-without-visit"]),
        ('do = [{ back = true }]\nwhen = "dread > 1"', "", []),
        ('do = [{ back = true, when = "dread > 1" }]', "", []),
        ("do = [{ back = true }]", 'take = "tin-cup",', []),
    ],
)
def test_an_item_that_goes_back_must_be_kept_to_its_scene(write_story, item, choice, codes):
    story = STORY.replace("price = 2", f"price = 2\n{item}").replace('"Go",', f'"Go", {choice}')
    assert [each.code for each in check_adventure(write_story(story)).faults] == codes


@pytest.mark.parametrize(("id", "codes"), [("tail-lash", []), ("tail", ["unused-words"])])
def test_words_can_be_given_for_a_creatures_own_attack(write_story, id, codes):
    story = f"""
        [creatures.wyrm]
        base = "young-vampire"
        attacks = [{{ name = "Tail lash", damage = 8 }}]
        [words.{id}]
        [nodes.start]
        text = "A cave."
        ending = "other"
    """
    report = check_adventure(write_story(story, "unisystem"))
    assert [each.code for each in report.faults] == codes
