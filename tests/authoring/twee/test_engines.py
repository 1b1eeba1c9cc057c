"""Where the story formats differ from each other, or from our own language."""

import pytest

from gravelight.core.events import Verse


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("(if: true or false and false)[yes](else:)[no]", "no"),
        ("(if: false and false or true)[yes](else:)[no]", "yes"),
        ("<<if true or false and false>>yes<<else>>no<</if>>", "yes"),
        ("<<set $a to -7, $b to -4>><<= $a % 4>> <<= 7 % $b>> <<= $a % $b>>", "-3 3 -3"),
        ("(set: $a to -7)(print: $a % 4)", "-3"),
        ("(set: $lit to false)$lit[yes](else:)[no]", "no"),
        ("(set: $lit to true)$lit [yes]", "yes"),
        ("(set: $who to 'Al')$who [waits]", "Al waits"),
        ("(set: $c to (font: 'Arial'), $lit to false)$c[yes]$c+(if: $lit)[no]", "yes"),
        ("(text-style: 'bold')+(if: false)[no](if: true)+(font: 'x')[yes]", "yes"),
        ("(if: false)[a](font: 'x')[b](else:)[c]", "b"),
        ("|a)[x(set: $n to 1)](hidden:)[y(set: $n to 2)][z](b|$n", "0"),
        ("<<if $a is false>>yes<<else>>no<</if>><<set $a to false>>", "no"),
        ("<<if $a lt 1>>yes<<else>>no<</if>><<set $a to 0>>", "no"),
        ("<<set $a to 1>><<if $a isnot undefined>>yes<</if>>", "yes"),
        ("a--b x^^2^^ H~~2~~O ==old==", "a—b x2 H2O old"),
        ("(set: $a to 1)x^^2^^ ~~old~~", "x2 old"),
        ("<<set $größe to 3>><<= Math.min($größe, 9)>>", "3"),
        ("<<set $p to {hp: 3, kit: {oil: 1}}>><<set $p.hp -= $p['kit'].oil>>$p.hp", "2"),
        ("<<set $p to {}, $p.n to 4, $p to {}>><<if $p.n>>yes<<else>>no<</if>>", "no"),
        ("(set: $p to (dm: 'hp', 3))(set: $p's hp to it + 1)(print: $p's hp)", "4"),
    ],
)
def test_what_is_shown(twine, body, shown):
    assert " ".join(twine(f":: Start\n{body}").text) == shown


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ('<<set $n to 1>><<if $n>><<goto "A">><</if>><<goto "B">>', "B 1"),
        ('<<goto "A">><<set $n to 2>><<if $n is 2>><<goto "B">><</if>>', "B 2"),
        ('<<goto "A">><<set $n to 3>><<if $n is 2>><<goto "B">><</if>>', "A 3"),
        ('<<if true>><<goto "A">><</if>>Unseen.<<set $n to 4>>[[B]]', "A 4"),
        ('(set: $n to 1)(go-to: "A")(set: $n to 2)(go-to: "B")', "A 1"),
        ('<<set $n to 1, $to to "A", $to to "B">><<goto $to>>', "B 1"),
    ],
)
def test_which_jump_is_taken(twine, body, shown):
    assert twine(f":: Start\n{body}\n:: A\nA $n\n:: B\nB $n").text == [shown]


def test_a_jump_to_either_passage_comes_to_each(twine):
    story = twine(':: Start\n<<goto either("A", "B", "C")>>\n:: A\n:: B\n:: C')
    assert {story.restart(seed).game.node for seed in range(20)} == {"a", "b", "c"}


@pytest.mark.parametrize(
    "link",
    ['<<return "On" "B">>', "<<back [[On|B]]>>", '<<link "On" "Start">><<goto "B">><</link>>'],
)
def test_a_link_that_names_its_passage(twine, link):
    assert twine(f":: Start\n[[A]]\n:: A\n{link}\n:: B").choose("A", "On").game.node == "b"


def test_a_used_action_goes_and_a_choice_takes_its_fellows_with_it(twine):
    story = twine("""
        :: Start
        <<actions "A" "B">> <<choice "A" "Left">> <<choice "B" "Right">>
        :: A
        [[Start]]
        :: B
    """)
    assert story.choose("A", "Start").options == ["B", "Left", "Right"]
    assert story.choose("Left", "Start").options == ["B"]


def test_a_return_finds_a_passage_that_was_left_by_a_jump(twine):
    story = twine("""
        :: Start
        [[Bag]] [[Hall]]
        :: Hall
        <<if visited() is 1>><<goto "Bag">><</if>>[[Start]]
        :: Bag
        <<return>>
    """)
    assert story.choose("Hall", "Return").game.node == "hall"


def test_going_back_from_a_look_runs_nothing_twice(twine):
    story = twine(":: Start\nA room.<<set $n++>> [[Map]]\n:: Map\nInk. <<back>>")
    assert story.choose("Map", "Back").text == ["A room."]
    assert (story.game.vars["n"], story.options, story.noted_lines) == (1, ["Map"], [])


def test_going_back_that_should_undo_something_is_reported(twine):
    assert twine(":: Start\n[[Pit]]\n:: Pit\n<<set $n++>>\n<<back>>").noted_lines == [5]


def test_a_temporary_variable_does_not_outlast_its_passage(twine):
    story = twine(":: Start\n<<set _k to true>>[[A]]\n:: A\n<<if _k>>[[A]]<</if>> [[Start]]")
    assert story.choose("A").options == ["Start"]


def test_a_hidden_hook_runs_when_it_is_shown(twine):
    story = twine(':: Start\n|a)[A hatch. [[Down]]]\n(link: "Look")[(show: ?a)]\n:: Down')
    assert (story.text, story.options) == ([], ["Look"])
    assert (story.choose("Look").text, story.options) == (["A hatch."], ["Down"])


@pytest.mark.parametrize("target", ["?door", '"door"'])
def test_a_click_needs_its_words_on_the_page(twine, target):
    story = twine(f"""
        :: Start
        (if: visits > 1)[A [door]<door|.] (click: {target})[(go-to: "In")] [[Start]]
        :: In
    """)
    assert story.options == ["Start"]
    assert story.choose("Start").options == ["door", "Start"]


def test_a_header_still_ends_the_game(twine):
    story = twine("""
        :: Watch [header]
        Wounds: $n (if: $n > 0 and not ((passage:)'s tags contains "end"))[(go-to: "Dead")]
        :: Start
        (link: "Fall")[(set: $n to 1)(go-to: "Start")]
        :: Dead [end]
    """)
    assert (story.text, story.noted_lines) == ([], [1])
    assert story.choose("Fall").game.node == "dead"


@pytest.mark.parametrize(
    ("first", "has", "take", "drop"),
    [
        (
            ":: StoryInit\n<<set $bag to ['map']>>",
            "<<if $bag.includes('key') or $bag.includes('axe')>>[[Open]]<</if>>",
            "<<link 'Take' 'Start'>><<run $bag.push('key')>><</link>>",
            "[[Drop|Start][$bag.delete('key')]]",
        ),
        (
            ":: First [startup]\n(set: $bag to (a: 'map'))",
            "(if: $bag contains 'key' or 'axe')[[[Open]]]",
            "(link: 'Take')[(set: $bag to it + (a: 'key'))(go-to: 'Start')]",
            "(link: 'Drop')[(set: $bag to $bag - (a: 'key'))(go-to: 'Start')]",
        ),
    ],
)
def test_an_array_is_a_list(twine, first, has, take, drop):
    story = twine(f"{first}\n:: Start\n{has}{take}{drop}\n:: Open")
    assert (story.options, story.noted_lines) == (["Take", "Drop"], [])
    assert (story.choose("Take").options[0], story.game.vars["bag"]) == ("Open", ("map", "key"))
    assert story.choose("Drop").options == ["Take", "Drop"]


def test_a_widget_is_a_routine_unless_it_must_be_written_out(twine):
    story = twine("""
        :: Tools [widget]
        <<widget "pay">><<set $owed += _args[0]>><</widget>>
        <<widget "hail">>Hail, _args[0]<</widget>>
        <<widget "way">><<link _args[0] $args[1]>><</link>><</widget>>
        :: Start
        <<pay 2>><<pay 3>><<pay $owed>>
        <<hail "Al">>
        I say <<hail "Bo">>, owing $owed.
        <<way "Leave" "Out">>
        :: Out
    """)
    assert story.text == ["Hail, Al", "I say Hail, Bo, owing 10."]
    assert '{ call = "pay", with.arg1 = 3 }' in story.toml
    assert (story.choose("Leave").game.node, story.noted_lines) == ("out", [])


@pytest.mark.parametrize(
    "box",
    [
        'Your dog? <<textbox "$dog" "Rex">>',
        '(set: $dog to (prompt: "Your dog?", "Rex"))',
        'Your dog? (input-box: bind $dog, "=XX=", 1, "Rex")',
    ],
)
def test_a_typed_answer_is_kept(twine, box):
    story = twine(f":: Start\n{box}\n[[On]]\n:: On\n$dog barks.")
    assert story.game.prompt.text == "Your dog? (Enter for Rex)"
    assert story.choose("Gyp", "On").text == ["Gyp barks."]
    assert story.restart().choose("", "On").text == ["Rex barks."]


def test_a_wrong_password_can_be_typed_again(twine):
    story = twine("""
        :: Start
        <<textbox "$word" "">>
        <<button "Try">><<if $word is "owl">><<goto "In">><</if>><</button>>
        :: In
    """)
    assert story.choose("cat", "Try").game.node == "start"
    assert story.choose("Answer again", "owl", "Try").game.node == "in"


@pytest.mark.parametrize(
    "menu",
    [
        '<<listbox "$hat">><<option "red">><<option "blue">><</listbox>>',
        '(dropdown: bind $hat, "red", "blue")',
        "{dropdown menu for: 'hat', choices: ['red', 'blue']}",
    ],
)
def test_a_menu_is_a_choice_for_each_entry(twine, menu):
    story = twine(f":: Start\n{menu}\n[[On]]\n:: On")
    assert story.game.vars["hat"] == "red"
    assert story.choose("blue").game.vars["hat"] == "blue"


def test_words_that_vary_use_our_own_tags(twine):
    story = twine("""
        :: Start
        <<set $n to 2>>A <<= either("drip", "creak")>>, <<if $n gt 1>>//$n// times<</if>>.
    """)
    assert "A {shuffle: drip | creak}, {if n > 1}*{n}* times{end if}." in story.toml


def test_a_list_keeps_its_lines(twine):
    story = twine(":: Start\n# salt\n# iron\n----\nDone.")
    assert story.paragraphs[0] == Verse("1. salt\n2. iron")
    assert (story.text[1:], story.noted_lines) == (["Done."], [])
