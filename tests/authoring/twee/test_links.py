import pytest


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("[[The Hall]]", "The Hall"),
        ("[[Go|The Hall]]", "Go"),
        ("[[Go -> The Hall ]]", "Go"),
        ("[[The Hall<-Go]]", "Go"),
        ("[[a->b->The Hall]]", "a->b"),
        ("[[The Hall<-a<-b]]", "a<-b"),
        ('[[Go|"The Hall"]]', "Go"),
        ('<<link "Go" "The Hall">><</link>>', "Go"),
        ("<<button [[Go|The Hall]]>><</button>>", "Go"),
        ('<<link "Go">><<goto "The Hall">><</link>>', "Go"),
        ('<a data-passage="The Hall">Go</a>', "Go"),
        ('(link-goto: "Go", "The Hall")', "Go"),
        ('(link-goto: "The Hall")', "The Hall"),
        ('(link: "Go")[(go-to: "The Hall")]', "Go"),
        ("(if: true)[[[Go->The Hall]]]", "Go"),
        ("(if: true)[[Go->The Hall]]", "Go"),
    ],
)
def test_every_form_of_link(twine, link, label):
    story = twine(f":: Start\nA door.\n{link}\n:: The Hall\nInside.")
    assert (story.text, story.options, story.noted_lines) == (["A door."], [label], [])
    assert story.choose(label).text == ["Inside."]
    assert story.game.ending == "other"


def test_a_setter_runs_only_when_its_link_is_taken(twine):
    story = twine("""
        :: Start
        [[Milk|Till][$bought to "milk"; $spent += 2]] [[Till][$spent++]]
        :: Till
        Bag: $bought, $spent.
    """)
    assert story.choose("Milk").text == ["Bag: milk, 2."]
    assert story.restart().choose("Till").text == ["Bag: , 1."]


def test_a_label_stays_in_the_prose_only_where_a_sentence_needs_it(twine):
    story = twine(":: Start\nTry the [[door|A]] now.\nOr not. [[Wait|A]]\n* [[Run|A]]\n:: A\nx")
    assert story.text == ["Try the door now.", "Or not."]
    assert story.options == ["door", "Wait", "Run"]


def test_a_dead_link_leads_to_a_stand_in(twine):
    story = twine(":: Start\n[[Attic]]\n[[Help|https://example.com]]\n[[Away|$where]]")
    assert (story.options, story.noted_lines) == (["Attic"], [2, 3, 4])
    assert story.text == ["Help", "Away"]
    assert story.choose("Attic").game.ending == "other"


def test_awkward_and_duplicate_names_stay_apart(twine):
    names = ["A b", "a-b", "A  B!", "???", "地下", "it's", "1.5", "x" * 300, "x" * 301]
    links = " ".join(f"[[go {n}.|{name}]]" for n, name in enumerate(names))
    passages = "".join(f":: {name}\nRoom {n}\n" for n, name in enumerate(names))
    story = twine(f":: Start\n{links}\n{passages}:: A b\nThe twin")
    for n in range(len(names)):
        assert story.restart().choose(f"go {n}.").text == [f"Room {n}"]
    assert story.noted_lines == [21]
    assert 'text = "The twin"' in story.toml


def test_links_that_are_all_conditional_leave_a_way_to_end(twine):
    story = twine("""
        :: Start
        [[Take|Door][$key to true]] [[Leave|Door]]
        :: Door
        <<if $key>>[[Start]]<</if>>
    """)
    assert story.choose("Take").options == ["Start"]
    assert story.restart().choose("Leave").options == ["The end"]
    assert story.choose("The end").game.ending == "other"
    assert story.noted_lines == [3]


def test_a_link_back_returns_to_where_the_player_was(twine):
    story = twine("""
        :: Start
        [[Bag]] [[Hall]]
        :: Hall
        [[Bag]]
        :: Bag
        <<return>>
    """)
    assert story.choose("Bag").options == ["Return"]
    assert story.choose("Return").game.node == "start"
    assert story.choose("Hall", "Bag", "Return").game.node == "hall"


@pytest.mark.parametrize(
    "markup",
    [
        '<<linkreplace "Look">>A hatch. [[Down]]<</linkreplace>>',
        '(link: "Look")[A hatch. [[Down]]]',
    ],
)
def test_a_link_that_reveals_another(twine, markup):
    story = twine(f":: Start\n{markup}\n:: Down\n[[Start]]")
    assert story.options == ["Look"]
    assert (story.choose("Look").text, story.options) == (["A hatch."], ["Down"])
    assert story.choose("Down", "Start").options == ["Look"]


@pytest.mark.parametrize(
    "ring",
    [
        ':: Start\n<<goto "B">>\n:: B\n<<goto "Start">>',
        ':: Start\n<<if $a>><<goto "B">><<else>><<goto "Start">><</if>>\n:: B\nx',
        ':: Start\n<<if not $a>><<goto "Start">><</if>>',
    ],
)
def test_jumps_in_a_ring_wait_for_the_player(twine, ring):
    story = twine(ring)
    assert story.choose("Continue").options == ["Continue"]
    assert "ring" in story.output


def test_a_ring_that_counts_its_way_out_is_left_alone(twine):
    story = twine(':: Start\n<<set $n++>><<if $n lt 3>><<goto "Start">><</if>>Done: $n')
    assert (story.text, story.noted_lines) == (["Done: 3"], [])


def test_an_included_passage_brings_its_words_and_links(twine):
    story = twine("""
        :: Start
        Before, <<include "Exits">>
        :: Exits
        then after.
        [[Out]]<<include "Exits">>
        :: Out
    """)
    assert (story.text, story.options) == (["Before, then after."], ["Out"])
    assert list(story.adventure.nodes) == ["start", "out"]
    assert story.noted_lines == [5]
