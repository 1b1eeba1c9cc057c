import pytest

SUGARCUBE = """
    :: StoryInit
    <<set $gold to 1, $name to "Ada">>
    <<set $twice to $gold * 2>>
    :: Start
    $name has $gold of $twice.
    <<if $gold gte 3>>Rich. [[Buy]]
    <<elseif $gold is 2>>Nearly.
    <<else>>Poor. [[Beg|Start]]
    <</if>>
    [[Work]]
    :: Work
    <<set $gold += 1>><<goto "Start">>
    :: Buy
    Sold.
"""
HARLOWE = """
    :: Set-up [startup]
    (set: $gold to 1, $name to "Ada")
    (put: $gold * 2 into $twice)
    :: Start
    $name has $gold of $twice.
    (if: $gold >= 3)[Rich. [[Buy]]]
    (else-if: $gold is 2)[Nearly.]
    (else:)[Poor. [[Beg->Start]]]
    [[Work]]
    :: Work
    (set: $gold to it + 1)(go-to: "Start")
    :: Buy
    Sold.
"""


@pytest.mark.parametrize("source", [SUGARCUBE, HARLOWE], ids=["sugarcube", "harlowe"])
def test_set_and_if_around_text_and_links(twine, source):
    story = twine(source)
    assert (story.text, story.options) == (["Ada has 1 of 2.", "Poor."], ["Beg", "Work"])
    assert (story.choose("Work").text, story.options) == (["Ada has 2 of 2.", "Nearly."], ["Work"])
    assert (story.choose("Work").text[1], story.options) == ("Rich.", ["Buy", "Work"])
    assert story.noted_lines == []
    assert '[vars]\ngold = 1\nname = "Ada"\n' in story.toml


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("<<set $a to 1>>$a <<set $a to 2>>$a", "1 2"),
        ("<<set $a to 2>><<= ($a + 1) * 2 - (3 - $a)>>", "5"),
        ('<<set $a to "x">><<set $a += " y" + 1>>$a', "x y1"),
        ("<<set $a to 2>><<if $a>>yes<</if>> <<if !$a>>no<</if>>", "yes"),
        ("<<set $a to 2>><<if $a > 1 && ($a < 2 || $a isnot 3)>>yes<</if>>", "yes"),
        ("<<set $a to 2>><<switch $a>><<case 1>>a<<case 3 2>>b<<default>>c<</switch>>", "b"),
        ("<<set $if to 1, $true to 2, $If to 3, _if to 4>>$if $true $If _if", "1 2 3 4"),
        ("<<set $a to true>><<set $a to $a + 2>>$a", "3"),
        ('<<set $a to 0>><<if $a>>no<</if>><<set $a to "axe">><<if $a>>$a<</if>>', "axe"),
        ("""<<set $a to "it's {*b*} \\"c\\"">><<if $a is "it's {*b*} \\"c\\"">>y<</if>>""", "y"),
        ("<<set $a to $a || 4>><<set $a to ($a || 0) + 1>>$a", "5"),
        ("<<set $a to 7>><<= Math.floor($a / 2)>>", "3"),
        ('<<if visited() is 1 and hasVisited("Start")>>first<</if>>', "first"),
        ("(set: $a to 2)(if: $a is 1 or 2)[y](if: $a is 3 or 4)[n]", "y"),
        ("(set: $a to 2)(if: $a > 1 and < 3)[y](if: $a > 1 and it is not 2)[n]", "y"),
        ("(set: $a to 2)(unless: $a is 2)[n], (else:)[y]", ", y"),
        ("(set: $a to 2)(if: $a is 2)[y(set: $a to 3)] and (else:)[n]", "y and"),
        ("(set: $a to 2)(if: $a is 2)[(if: $a is 1)[a](else:)[b]](else:)[c]", "b"),
        ('(if: (history:) contains "Start")[again](else:)[first]', "first"),
        ("(set: $a to 2){one\nTwo} `[$a]`", "one Two [$a]"),
    ],
)
def test_expressions_keep_their_meaning(twine, body, shown):
    story = twine(f":: Start\n{body}")
    assert (" ".join(story.text), story.noted_lines) == (shown, [])


def test_a_condition_within_a_sentence_does_not_split_it(twine):
    story = twine(":: Start\n<<set $a to 1>>It is <<if $a is 1>>Tom's<<else>>mine<</if>>, then.")
    assert story.text == ["It is Tom's, then."]


def test_a_link_follows_the_condition_as_it_stood_at_that_point(twine):
    story = twine("""
        :: Start
        <<if not $seen>><<set $seen to true>>[[First|Start]]<<else>>[[Again|Start]]<</if>>
    """)
    assert story.options == ["First"]
    assert story.choose("First").options == ["Again"]


def test_chance_covers_its_range(twine):
    story = twine(":: Start\n<<set $a to random(3, 5)>><<if random(1)>>[[A]]<<else>>[[B]]<</if>>")
    games = [(story.restart(seed).game.vars["a"], *story.options) for seed in range(60)]
    assert set(games) == {(a, link) for a in (3, 4, 5) for link in "AB"}


@pytest.mark.parametrize(
    "prose",
    [
        "A {brace}, {{two}} and a } alone {",
        "2*3*4 and *this* and **that**",
        "* * *",
        'She said "no" \\ and left "',
        "snake_case costs $5 at https://example.com/a//b",
        "a < b, [sic], R&D",
    ],
)
def test_prose_stays_as_written(twine, prose):
    story = twine(f":: Start\n{prose}")
    assert (story.text, story.noted_lines) == ([prose], [])


def test_styles_and_a_heading_are_carried_over(twine):
    story = twine(":: Start\n!The Hall\nA //cold // and ''dark'' <i>room</i>.")
    (paragraph,) = story.paragraphs
    styles = [(paragraph.text[each.start : each.end], each.style) for each in paragraph.emphasis]
    assert styles == [("cold", "italic"), ("dark", "bold"), ("room", "italic")]
    assert story.game.scene_title == "The Hall"


@pytest.mark.parametrize(
    "source",
    [
        "<<set $bag to [1, 2]>>",
        "<<set $bag.sort()>>",
        "<<set $n to 1.5>>",
        '<<set $n to "many">>',
        "<<set $n to 1 / 0>>",
        '<<audio "bell" play>>',
        "<<for _i to 0; _i lt 3; _i++>>x<</for>>",
        "<<print setup.name>>",
        "[img[door.png]]",
        '<img src="door.png">',
        "<<else>>",
    ],
)
def test_what_cannot_be_carried_over_is_kept_and_listed(twine, source):
    story = twine(f":: Start\n<<set $n to 4>>Before.\n{source}\nAfter $n.")
    assert (story.text, story.noted_lines) == (["Before.", "After 4."], [3])
    assert f"#   {source}\n" in story.toml


def test_the_hook_of_an_unknown_macro_is_kept(twine):
    story = twine(":: Start\n(set: $a to 1)\n(text-colour: red)[Blood. [[A]]]\n:: A")
    assert (story.text, story.options, story.noted_lines) == (["Blood."], ["A"], [3])


def test_comments_stay_comments(twine):
    story = twine(":: Start\nA /* mend [[this]] */ door<!-- and this -->.")
    assert (story.text, story.options, story.noted_lines) == (["A door."], [], [])
    assert "# /* mend [[this]] */\n" in story.toml


@pytest.mark.parametrize("depth", [60, 2000])
def test_a_passage_that_nests_too_deeply_locks_its_links(twine, depth):
    story = twine(f":: Start\n{'<<if true>>' * depth}[[A]]{'<</if>>' * depth}\n:: A")
    assert (story.options, story.noted_lines) == (["The end"], [1, 1])
    assert "Behind locked links: 'A'." in story.output


def test_a_test_for_being_defined_is_carried_over_with_a_note(twine):
    story = twine(":: Start\n<<if ndef $a>><<set $a to 5>><</if>><<set $a++>>$a\n[[Start]]")
    assert (story.text, story.noted_lines) == (["6"], [2])
    assert story.choose("Start").text == ["7"]


@pytest.mark.parametrize(
    "timer", ['<<timed 9s>><<goto "B">><</timed>>', '(live: 9s)[(go-to: "B")]']
)
def test_a_timed_jump_does_not_skip_the_links(twine, timer):
    story = twine(f":: Start\n[[A]]\n{timer}\n:: A\n:: B")
    assert (story.options, story.noted_lines) == (["A", "Continue"], [3])
    assert story.choose("Continue").game.node == "b"


def test_words_that_twine_never_shows_are_kept_as_comments(twine):
    story = twine(":: StoryInit\nMoney, in pence. <<set $a to 1>>\n:: Start\nHello.")
    assert story.text == ["Hello."]
    assert "# Money, in pence.\n" in story.toml
