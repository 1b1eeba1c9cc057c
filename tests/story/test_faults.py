"""Each faulty file marks with ‸ where its one fault must be reported."""

from textwrap import dedent

import pytest

from gravelight import GravelightError, load_adventure
from gravelight.core.errors import FileRefused

END = '\n[nodes.start]\ntext = "The end."\nending = "other"\n'
NODE = '[vars]\nknocks = 0\nname = ""\n[items.axe]\nname = "Axe"\n[nodes.start]\ntext = "x"\n'
STEP = NODE + 'ending = "other"\ndo = [%s]'
CHOICE = NODE + '[[nodes.start.choices]]\ntext = "a"\n[[nodes.start.choices]]\ntext = "b"\n'

CASES = [
    ('‸titel = "x"' + END, "an adventure has no key 'titel'; did you mean 'title'?"),
    ('lost = ‸"strat"' + END, "there is no node 'strat'; did you mean 'start'?"),
    (
        'party = [‸"paul-wisocki"]' + END,
        "no character 'paul-wisocki'; did you mean 'paul-wysocki'?",
    ),
    ("party_size = ‸[0, 9]" + END, "both from 1 to 8"),
    ('party_size = [2, 4]\nparty = ‸["teri-yih"]' + END, "from 2 to 4 characters"),
    ('clock = ‸"teatime"' + END, "write the clock as a date and time"),
    ('include = [‸"../*.toml"]' + END, "reaches outside the adventure's folder"),
    ('include = [‸"rooms/*.toml"]' + END, "no file in the adventure's folder matches"),
    ("[vars]\nx = ‸1.5" + END, "a variable holds text, true or false, or a whole number"),
    ("[vars]\n‸beam-cut = true" + END, "cannot name a variable; choose one like 'beam_cut'"),
    ("[vars]\n‸not = true" + END, "is a word that expressions use"),
    ('[items.axe]\nname = "Axe"\nweapon = ‸"axxe"' + END, "no weapon 'axxe'; did you mean 'axe'?"),
    ("[triggers.‸t]\ndo = []" + END, "a trigger needs 'when', 'at' or 'every'"),
    ('[triggers.t]\ndo = []\nat = ‸"25:00"' + END, "not a time of day"),
    ('[triggers.t]\ndo = []\nevery = ‸"0m"' + END, "longer than no time"),
    ('[nodes.‸start]\nending = "other"', "'text' is missing here"),
    ('[nodes.start]\n‸txet = "x"\nending = "other"', "no key 'txet'; did you mean 'text'?"),
    ('[nodes.‸start]\ntext = "x"', "this node has no way out"),
    (NODE + 'ending = ‸"vicotry"', "did you mean 'victory'?"),
    (NODE + 'goto = ‸"stat"', "there is no node 'stat'; did you mean 'start'?"),
    (NODE + 'goto = "start"\n‸ending = "other"', "cannot also have"),
    (NODE + 'ending = "other"\n‸when = "true"', "a node has no key 'when'"),
    (
        NODE + 'ending = "other"\nagain = """\nFine.\nNot {knocks} ‸{nocks}.\n"""',
        "did you mean 'knocks'?",
    ),
    (NODE + 'ending = "other"\nagain = "a ‸{ b"', "never closed; write '{{' for a brace"),
    (CHOICE + '‸chek = "STR"', "a choice has no key 'chek'; did you mean 'check'?"),
    (CHOICE + 'check = ‸"strenght"', "did you mean 'strength'?"),
    (
        CHOICE + 'check = "STR"\non.‸sucess = "start"',
        "no outcome 'sucess'; did you mean 'success'?",
    ),
    (CHOICE + 'check = "STR"\non.C = [{ if = "true", then = ‸"nowhere" }]', "no node 'nowhere'"),
    (CHOICE + 'check = "STR"\n‸give = "axe"', "do = [{ check = ... }, { give = ... }]"),
    (CHOICE + 'once = ‸"true"', "'once' must be true or false; take away the quotes"),
    (CHOICE + '‸locked = "No"', "'locked' needs a 'when'"),
    (CHOICE + 'when = ‸"knocks"', 'compare it, as in "knocks > 0"'),
    (CHOICE + 'when = ‸"knocks = 1"', "compare with '=='"),
    (CHOICE + "when = ‸\"has('ax')\"", "no item 'ax'; did you mean 'axe'?"),
    (CHOICE + "when = ‸\"roll('1d6') > 3\"", "roll() cannot be used here"),
    (CHOICE + 'when = ‸"clock.huor > 3"', "did you mean 'clock.hour'?"),
    (CHOICE + 'when = ‸"name > 3"', '"name" is text, where a whole number is needed'),
    (CHOICE + "when = ‸\"__import__('os')\"", "there is no '__import__'"),
    (CHOICE + 'when = ‸"2 ** 99 > 1"', "is not allowed in an expression"),
    (CHOICE + 'id = "x"\n[[nodes.start.choices]]\ntext = "c"\nid = ‸"x"', "has the id 'x'"),
    (STEP % '{ say = "a", ‸goto = "start" }', "do = [{ say = ... }, { goto = ... }]"),
    (STEP % '{ say = "a" }, { ‸saay = "a" }', "there is no step 'saay'; did you mean 'say'?"),
    (STEP % '‸"start"', "a step is a table"),
    (STEP % "{ set.‸nocks = 1 }", "no variable 'nocks'; did you mean 'knocks'?"),
    (STEP % "{ set.knocks = ‸true }", "must be a whole number"),
    (STEP % "{ add.name = ‸1 }", "'add' needs a number"),
    (STEP % '{ time = ‸"2 fortnights" }', "not a length of time"),
    (STEP % '{ call = ‸"missing" }', "there is no routine 'missing'"),
    (STEP % '{ give = "axe", who = ‸"eech" }', "did you mean 'each'?"),
    (STEP % '{ random = [{ weight = ‸0, then = "start" }] }', "greater than or equal to 1"),
    (STEP % '{ ask = "?", on = { mercy = [], ‸"The Mercy" = [] } }', "match the same answer"),
    (
        NODE + 'ending = "other"\n[[nodes.start.do]]\nsay = "a"\n[[nodes.start.do]]\nreveal = ‸"x"',
        "no handout",
    ),
    (NODE + "ending = ‸“other”", "use straight quotes"),
    (NODE + "safe =‸\N{NO-BREAK SPACE}true", "a special kind of space"),
    ("‸```toml" + END, "take away the ``` lines"),
    (CHOICE + 'when = ‸"knocks=1"', "compare with"),
    (NODE + "safe = ‸True", "true and false in lower case"),
]


def faults(path):
    with pytest.raises(FileRefused) as refused:
        load_adventure(path)
    return refused.value.faults


@pytest.mark.parametrize(("marked", "message"), CASES, ids=[message for _, message in CASES])
def test_a_fault_is_reported_where_it_stands(write_story, marked, message):
    before = marked[: marked.index("‸")].split("\n")
    path = write_story(marked.replace("‸", ""))
    (fault,) = faults(path)
    assert str(fault).startswith(f"{path}:{5 + len(before)}:{len(before[-1]) + 1}: error ")
    assert message in fault.message


def test_every_fault_is_reported_in_one_run_in_order(write_story):
    path = write_story("""
        lost = "gone"
        [nodes.start]
        text = "{a} and {b}"
        tilte = "x"
        do = [{ give = "c" }, { say = 1 }]
        goto = "d"
    """)
    assert [fault.line for fault in faults(path)] == [6, 8, 8, 9, 10, 10, 11]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs the line 'format = 1'"),
        ("format = 2", "from a newer Gravelight"),
        ('format = 1\nsystem = "chil"', "no rule system 'chil'; did you mean 'chill'?"),
        ("format = 1\nx = " + "[" * 5000, "nests too deeply"),
    ],
)
def test_a_file_that_cannot_be_begun(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    assert message in faults(tmp_path / "a.toml")[0].message


def test_includes_are_read_in_sorted_order_and_faults_name_their_file(write_story, tmp_path):
    main = write_story('include = ["rooms/*.toml"]')
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/b.toml").write_text('[triggers.second]\nwhen = "true"\ndo = []' + END)
    (tmp_path / "rooms/a.toml").write_text('[triggers.first]\nwhen = "true"\ndo = []')
    assert list(load_adventure(tmp_path).triggers) == ["first", "second"]

    (tmp_path / "rooms/c.toml").write_text(dedent(END))
    (fault,) = faults(main)
    assert (fault.file, fault.line) == (str(tmp_path / "rooms/c.toml"), 2)
    assert fault.message == f"'start' is defined twice: also at {tmp_path / 'rooms/b.toml'}:4"


def test_an_include_cannot_leave_the_folder_by_a_link(write_story, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "room.toml"
    outside.write_text(END)
    (tmp_path / "link.toml").symlink_to(outside)
    assert "reaches outside" in faults(write_story('include = ["link.toml"]'))[0].message


def test_an_unknown_adventure_suggests_a_bundled_one():
    with pytest.raises(GravelightError, match="did you mean 'warwick-house'"):
        load_adventure("warwik-house")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(write_story, encoding, newline):
    path = write_story('summary = """Café\n“noir”"""' + END)
    path.write_bytes(path.read_text("utf-8").replace("\n", newline).encode(encoding))
    assert load_adventure(path).header.summary == "Café “noir”"
