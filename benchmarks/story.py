"""One made-up branching story, as an adventure file and as ink.

Every choice leads to a later layer, so a playthrough's length follows the layers and not the nodes.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

COUNTERS = 10
LAYERS = 80
WORDS = """the a of and in under beyond cold old narrow silent broken pale distant door road lantern
river tower stair window forest stone bridge letter shadow wind keeper stranger bell fire cellar
garden waits turns opens falls glows whispers creaks follows hides remembers slowly again here
tonight"""


class Choice(NamedTuple):
    text: str
    goto: int
    when: str = ""
    add: str = ""


class Node(NamedTuple):
    text: str
    choices: list[Choice]


def _layers(nodes: int) -> list[range]:
    """None is more than twice as wide as the one before, so two choices a node reach them all."""
    widths, left = [1] * LAYERS, nodes - LAYERS
    while left:
        for index in range(1, LAYERS):
            if left and widths[index] < 2 * widths[index - 1]:
                widths[index] += 1
                left -= 1
    return [range(sum(widths[:index]), sum(widths[: index + 1])) for index in range(LAYERS)]


def build(nodes: int) -> list[Node]:
    random, layers, story = Random(1).random, _layers(nodes), []

    def pick(among):
        return among[int(random() * len(among))]

    def words(count: int) -> str:
        return " ".join(pick(WORDS.split()) for _ in range(count)).capitalize()

    for depth, layer in enumerate(layers):
        onward = list(layers[depth + 1]) if depth + 1 < LAYERS else []
        onward += [pick(layers[depth + 1]) for _ in range(2 * len(layer) - len(onward)) if onward]
        onward.sort(key=lambda _: random())
        for _ in layer:
            text, choices = " ".join(f"{words(12)}." for _ in range(5)), []
            if onward:
                far = layers[min(depth + pick((1, 2)), LAYERS - 1)]
                when = f"c{pick(range(COUNTERS))} < {pick(range(1, 6))}"
                choices = [
                    Choice(f"Walk on. {words(4)}", onward.pop()),
                    Choice(f"Risk it. {words(4)}", pick(far), when=when),
                    Choice(f"Take it. {words(4)}", onward.pop(), add=f"c{pick(range(COUNTERS))}"),
                ]
            story.append(Node(text, choices))
    return story


def as_toml(story: list[Node]) -> Iterator[str]:
    yield 'format = 1\nid = "bench"\ntitle = "Bench"\nsystem = "chill"\nstart = "n0"\n\n[vars]'
    yield from (f"c{counter} = 0" for counter in range(COUNTERS))
    for index, node in enumerate(story):
        yield f'\n[nodes.n{index}]\ntext = """{node.text}"""'
        yield from () if node.choices else ['ending = "victory"']
        for choice in node.choices:
            yield f'\n[[nodes.n{index}.choices]]\ntext = "{choice.text}"'
            yield from [f'when = "{choice.when}"'] if choice.when else ()
            yield from [f"do = [{{ add = {{ {choice.add} = 1 }} }}]"] if choice.add else ()
            yield f'goto = "n{choice.goto}"'


def as_ink(story: list[Node]) -> Iterator[str]:
    yield from (f"VAR c{counter} = 0" for counter in range(COUNTERS))
    yield "-> n0"
    for index, node in enumerate(story):
        yield f"\n=== n{index} ===\n{node.text}"
        yield from () if node.choices else ["-> END"]
        for choice in node.choices:  # sticky, so that ink need not count visits
            yield f"+ {f'{{{choice.when}}} ' if choice.when else ''}[{choice.text}]"
            yield from [f"  ~ {choice.add} = {choice.add} + 1"] if choice.add else ()
            yield f"  -> n{choice.goto}"
