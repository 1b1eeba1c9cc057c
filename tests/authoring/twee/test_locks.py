"""What cannot be carried over opens no door, and the summary says what is shut."""

import pytest

REST = "\n:: Win [victory]\nGold.\n:: Out\nRain."


@pytest.mark.parametrize(
    "markup",
    [
        "<<if odd()>>It fits. [[Win]]<</if>>",
        "<<if odd()>>Shut.<<else>>[[Win]]<</if>>",
        "<<if odd()>>Shut.<<elseif true>>[[Win]]<</if>>",
        '<<if odd()>><<else>><<goto "Win">><</if>>',
        '<<if odd()>><<goto "Out">><</if>>[[Win]]',
        '[[Win]]<<goto "Room " + $n>>',
        '<<link "Try">><<if odd()>><<goto "Out">><<else>><<goto "Win">><</if>><</link>>',
        "<<set $shut to odd()>><<if not $shut>>[[Win]]<</if>>",
        "<<set $a to odd()>><<set $b to $a>><<if not $b>>[[Win]]<</if>>",
        "<<if odd()>><<set $shut to true>><</if>><<if not $shut>>[[Win]]<</if>>",
        '<<set $l to ["a"]>><<= $l.pop()>><<if $l.includes("a")>>[[Win]]<</if>>',
        "<<set $n to 1>><<for _i range 3>><<set $n++>><</for>><<if $n is 1>>[[Win]]<</if>>",
        "<<set $n to 1>><<script>>State.variables.n = 2<</script>><<if $n is 1>>[[Win]]<</if>>",
        "<<set $a to {n: 1}, $b to {n: 0}, $b to $a>><<if $b.n is 0>>[[Win]]<</if>>",
        "<<if $a.n is 0>>[[Win]]<</if>>",
        "<<ifnight>>[[Win]]<</ifnight>>",
        "(event: when time > 9s)[[[Win]]]",
        "(if: (odd:))[x], and (else:)[[[Win]]]",
        '(click: "no such words")[(go-to: "Win")]',
        "(set: $n to 1)(move: $n into $m)(if: $n is 1)[[[Win]]]",
        "[if odd()]\nShut.\n[else]\n[[Win]]",
        "<% if (s.key) { %>x<% } else { %>[[Win]]<% } %>",
    ],
)
def test_a_way_that_depends_on_what_was_left_out_is_locked(twine, markup):
    story = twine(f":: Start\n{markup}{REST}")
    assert story.game.node == "start"
    assert story.options in ([], ["The end"])
    assert "locked" in story.output
    assert "Behind locked links: 'Win'" in story.output
    assert "at most 1 of 3 passages (33%)" in story.output


def test_neither_side_runs_but_both_are_kept_and_other_links_stay_open(twine):
    story = twine(f":: Start\n<<if odd()>>It fits.<<else>>Shut.<<set $n++>><</if>>[[Out]]{REST}")
    assert (story.text, story.options, story.game.vars["n"]) == ([], ["Out"], 0)
    assert "It fits." in story.toml
    assert "Shut." in story.toml


def test_a_widget_that_left_out_code_uses_is_not_trusted(twine):
    story = twine("""
        :: Start
        <<set $n to 1>><<repeat 1s>><<tick>><</repeat>><<if $n is 1>>[[Win]]<</if>> [[Out]]
        :: Tools [widget]
        <<widget "tick">><<set $n++>><</widget>>
        :: Win
        :: Out
    """)
    assert story.options == ["Out"]


def test_a_passage_that_may_jump_away_is_no_victory(twine):
    story = twine(':: Start [victory]\n<<if odd()>><<goto "Out">><</if>>\n:: Out')
    assert story.game.ending == "other"


def test_the_summary_comes_last_and_tells_locked_from_unlinked(twine):
    story = twine(f":: Start\n<<if odd()>>[[Hall]]<</if>> [[Out]]\n:: Hall\n[[Win]]{REST}\n:: Shed")
    assert story.output.splitlines()[-3:] == [
        "Behind locked links: 'Hall' and 'Win'.",
        "No imported link leads to 'Shed'.",
        "Play can reach at most 2 of 5 passages (40%), "
        "if every condition that was imported can be met.",
    ]
