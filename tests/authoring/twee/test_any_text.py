"""Whatever a passage holds, the adventure loads and never leaves the player stuck."""

import random

import pytest

from gravelight import Game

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
    ],
    "Harlowe": [
        *("(set: $a to @)", "(set: $b to it + @)", "(print: @)", "(if: @)[", "(unless: @)["),
        *("](else:)[", "](else-if: @)[", "]", "]", "(link: @)[", "(link-goto: @, @)", "(go-to: @)"),
        *("(display: @)", "(either: @, @)", "(link-undo: @)", "(if:", "(link-repeat: @)["),
    ],
}
VALUES = ["$a", "$b", "_t", "0", "-3", "true", '"B"', "'C'", '""', '"{*\'\\""', "random(2)", "[]"]
FORMS = [
    "@ + @",
    "@ - @",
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
    for name in ("StoryInit", "Start", "B", "C", "D [startup]"):
        pieces = (chance.choice(chance.choice([SHARED, MACROS[format]])) for _ in range(30))
        text += f":: {name}\nx{''.join(filled(each, chance) for each in pieces)}\n"
    game = Game.start(twine(text).adventure, seed=seed)
    for _ in range(20):
        if game.ending:
            break
        own = game.adventure.nodes[game.node].keyed_choices
        options = [each for each in game.prompt.options if each.id in own]
        assert options
        game.answer(chance.choice(options))
