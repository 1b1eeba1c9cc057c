"""Whatever a passage holds, the adventure loads and never leaves the player stuck."""

import random

import pytest

from gravelight import Game
from gravelight.core.prompts import TextPrompt

SHARED = [
    *"{}[]()*_$\\/'\"`|<>#!:;,=- \t\n\n\n\u00a0\u2028é地\x1b",
    *("word ", "End.", "//", "''", '"""', "{{", "**", "$a", "$b", "_t", "&#1;", "&#123;", "<b>"),
    *("[[Start]]", "[[B]]", "[[$a|C]]", "[[Gone]]", "[[", "]]", "->", "<!--", "-->", "\n:: B\n"),
]
MACROS = {
    "SugarCube": [
        *("<<set $a to @>>", "<<set $b += @>>", "<<set _t to @>>", "<<= @>>", "[[x|B][$b to @]]"),
        *("<<if @>>", "<<if @>>", "<<elseif @>>", "<<else>>", "<</if>>", "<</if>>", "<<back>>"),
        *("<<link @>>", "<</link>>", "<<linkreplace @>>", "<</linkreplace>>", "<<goto @>>"),
        *("<<include @>>", "<<switch @>>", "<<case @>>", "<</switch>>", "<<textbox @ @>>", "<<"),
        *("<<run $l.push(@)>>", "<<run $l.delete(@)>>", "<<w @>>", "<<w>>", "<<w 1 'x'>>", "$l"),
        *('<<textbox "$s" @>>', "<<actions @ @>>", "<<choice @>>", "<<return>>", "==", "\n# "),
        *("<<set $o to {p: @}>>", "<<set $l to [@]>>", "\n> ", "_args[0]", "<<x>>", "<</x>>"),
    ],
    "Harlowe": [
        *("(set: $a to @)", "(set: $b to it + @)", "(print: @)", "(if: @)[", "(unless: @)["),
        *("](else:)[", "](else-if: @)[", "]", "]", "(link: @)[", "(link-goto: @, @)", "(go-to: @)"),
        *("(display: @)", "(either: @, @)", "(link-undo: @)", "(if:", "(link-repeat: @)["),
        *("$a[", "|h)[", "(show: ?h)", "(hidden:)[", "(set: $l to it + (a: @))", "(font: @)+"),
        *("(set: $s to (prompt: 'Q', @))", "(dropdown: bind $a, @, @)", "(input: bind $s)"),
    ],
    "Chapbook": [
        *("\n[if @]\n", "\n[else]\n", "\n[cont]\n", "\n[unless a; append]\n", "\n[x]\n", "{a}"),
        *("\na: @\n", "\nb (a): @\n", "\n--\n", "{back link}", "{link to: @}", "\n- ", "_it_"),
        *("{embed passage: @}", "{text input for: 's'}", "{reveal link: @, text: @}"),
    ],
    "Snowman": ["<% if (@) { %>", "<% } else { %>", "<% } %>", "<%= @ %>", "<%", "[a](b)"],
}
VALUES = ["$a", "$b", "_t", "0", "-3", "true", '"B"', "'C'", '""', '"{*\'\\""', "random(2)", "[]"]
VALUES += ["$l", "$s", "$o.p", "$l.length", "$l.includes('B')", "_args[0]", "undefined"]
FORMS = [
    "@ + @",
    "@ - @",
    "@ % 3",
    "@ contains @",
    "@ is @",
    "@ < @",
    "@ and @",
    "not @",
    "(@)",
    "@ ? @ : @",
    "either(@, @)",
]


def filled(form, chance):
    first, *rest = form.split("@")
    values = (chance.choice(FORMS if chance.random() < 0.3 else VALUES) for _ in rest)
    return first + "".join(filled(v, chance) + r for v, r in zip(values, rest, strict=True))


@pytest.mark.parametrize("seed", range(60))
def test_any_text_imports_to_something_that_plays(twine, seed):
    chance = random.Random(seed)
    format = chance.choice(list(MACROS))
    text = f':: StoryData\n{{"format": "{format}"}}\n'
    for name in ("StoryInit", "Start", "B", "C", "D [startup]", "E [footer]"):
        pieces = (chance.choice(chance.choice([SHARED, MACROS[format]])) for _ in range(30))
        text += f":: {name}\nx{''.join(filled(each, chance) for each in pieces)}\n"
    body = "".join(filled(chance.choice([*SHARED[:20], *MACROS[format]]), chance) for _ in range(3))
    text += f':: W [widget]\n<<widget "w">>{body}<</widget>>'
    game = Game.start(twine(text).adventure, seed=seed)
    for _ in range(20):
        if game.ending:
            break
        if isinstance(game.prompt, TextPrompt):
            game.answer("x")
            continue
        own = game.adventure.nodes[game.node].keyed_choices
        options = [each for each in game.prompt.options if each.id in own]
        assert options
        game.answer(chance.choice(options))
