"""Sound files, spoilt at random. Each `try_` raises unless its file is played or refused."""

import json
import re
from contextlib import suppress
from functools import cache
from hashlib import sha256
from random import Random

import tomli
import tomli_w

from gravelight import Game, GravelightError, load_adventure
from gravelight.authoring.check.checker import check_adventure
from gravelight.authoring.check.terminal import render
from gravelight.authoring.graph.builder import build_map
from gravelight.authoring.graph.diagrams import dot, mermaid
from gravelight.authoring.playtest.bots import RandomBot
from gravelight.authoring.twee.exporting import as_twee
from gravelight.authoring.twee.importing import import_story
from gravelight.core.dice import Dice
from gravelight.core.errors import FileRefused
from gravelight.engine.party import creation
from gravelight.engine.registry import find_system
from gravelight.play.flows.runner import run_flow
from gravelight.play.markdown import markdown
from gravelight.play.named_saves import save_as
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import Character
from gravelight.storage.save_file import SaveFile
from gravelight.storage.save_index import SaveEntry
from tests.docs.pages import examples

NUMBERS = [0, -1, 1, 2, 7, 100, 1000, 10**6, -(10**6), 10**15, 10**18, -(10**18)]
ODD_VALUES = [
    *NUMBERS,
    *(True, False, 1.5, float("nan"), float("inf"), [], {}, [[]], [{}], [""], [1], {"": ""}),
    *("", " ", "?", "0", "-1", "999999999999", "1/0", "{1/0}", "{", "100d1000x9999", "3000d"),
    *("0s", "start", "é地\n", "\x1b[2J", "[/]", "a" * 300, tomli.loads("a = 1888-10-01")["a"]),
]
ODD_BYTES = [bytes([each]) for each in b"\"'[]{}=.,#\\\n\r\t \0\x1b\xff\xe9"]
ODD_BYTES += [b'"""', b"[[", "“".encode(), "\ufeff".encode(), b"\\u0000", b"\\ud800", b"9" * 40]
TWEE = """:: StoryData
{"format": "SugarCube", "start": "A"}
:: StoryInit
<<set $n to 2>>
:: A [dark] {"position":"1,1"}
//Cold.// <<if $n gt 1>>[[On->B][$n to 3]]<<else>><<goto "B">><</if>> <<include "B">>
:: B
(if: $n is 2)[(link: "Look")[(go-to: "A")]] $n <a data-passage="A">Back</a>
"""
HTML = """<tw-storydata name="T" startnode="1" format="Harlowe"><style>a {}</style>
<tw-passagedata pid="1" name="A" tags="x">(set: $n to 2)(if: $n &gt; 1)[ [[B]] ]</tw-passagedata>
<tw-passagedata pid="2" name="B">(print: $n + 1)</tw-passagedata></tw-storydata>
"""


@cache
def stories(system):
    """The starter, and the manual's examples, which between them use every step."""
    found = [find_system(system).starter().adventure]
    for block in examples(system):
        data = tomli.loads(block.text)
        if "format" not in data:
            nodes = data.setdefault("nodes", {})
            onward = {"goto": next(iter(nodes))} if nodes else {"ending": "other"}
            nodes["start"] = {"text": "Begin.", **onward}
            data |= {"format": 1, "id": "a", "title": "A", "system": system, "start": "start"}
        found.append(tomli_w.dumps(data))
    return found


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def spoil(data, chance):
    everything = list(slots(data))
    holder, key = chance.choice(everything)
    other, other_key = chance.choice(everything)
    match chance.randrange(6):
        case 0:
            del holder[key]
        case 1 if not isinstance(other[other_key], dict | list):
            holder[key] = other[other_key]
        case 2 | 3 if type(holder[key]) is int:
            holder[key] = chance.choice(NUMBERS)
        case _:
            holder[key] = chance.choice(ODD_VALUES)
    return data


def garble(text, chance):
    raw = bytearray(text.encode())
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(raw))
        raw[at : at + chance.choice([0, 0, 1, 9])] = chance.choice([b"", *ODD_BYTES])
    return bytes(raw)


def write_spoilt(path, text, chance):
    is_garbled = chance.random() < 0.2
    spoilt = tomli_w.dumps(spoil(tomli.loads(text), chance)).encode()
    path.write_bytes(garble(text, chance) if is_garbled else spoilt)
    return path


def play_on(playthrough, chance, answers=25):
    game, bot = playthrough.game, RandomBot(chance.randrange(1000))
    for _ in range(answers):
        if game.prompt:
            assert all(isinstance(each.detail, str) for each in game.prompt.options)
            playthrough.answer(bot(game.prompt, []))
    return playthrough


def look_at(playthrough):
    game = playthrough.game
    seen = game.statuses(), game.sheets(), game.board(), game.when, playthrough.leads()
    assert not re.search("[\0\x1b]", markdown(playthrough))
    return seen, playthrough.atlas(), game.ending and game.homecoming()


def try_an_adventure(system, seed, folder):
    chance = Random(seed)
    path = write_spoilt(folder / "adventure.toml", chance.choice(stories(system)), chance)
    assert not re.search("[\0\x1b]", render(check_adventure(path)))
    try:
        adventure = load_adventure(path)
    except FileRefused:
        return
    assert all((as_twee(adventure), [*dot(build_map(adventure))], [*mermaid(build_map(adventure))]))
    own = list(adventure.system_tables.get("characters", ()))[:1] or None
    try:
        playthrough = Playthrough.begin(Game.start(adventure, own, seed=seed))
    except GravelightError:
        return
    with suppress(GravelightError):
        play_on(playthrough, chance)
    look_at(playthrough)
    save_as(playthrough, folder / "a.save.toml")
    assert (
        Playthrough.load(SaveFile.read(folder / "a.save.toml")).game.vars == playthrough.game.vars
    )


def starter_in(folder, system):
    (folder / "adventure.toml").write_text(stories(system)[0], "utf-8")
    return load_adventure(folder)


def try_a_character(system, seed, folder):
    chance, rules = Random(seed), find_system(system)
    table = Character(system, creation(rules, Dice(seed), at_random=True).result).table
    text = tomli_w.dumps({"format": 1, "system": system, **table})
    with suppress(GravelightError):
        character = Character.read(write_spoilt(folder / "a.character.toml", text, chance))
        assert character.text
        assert isinstance(character.objections, list)
        game = Game.start(starter_in(folder, system), [character.member], seed=seed)
        look_at(play_on(Playthrough.begin(game), chance))


def try_a_flow(system, seed, folder):
    starter_in(folder, system)
    flow = tomli.loads(find_system(system).starter().flow) | {"adventure": "."}
    with suppress(GravelightError):
        path = write_spoilt(folder / "a.flow.toml", tomli_w.dumps(flow), Random(seed))
        assert run_flow(path).transcript


def try_a_save(system, seed, folder, *, forged=False):
    """One that is `forged` has had its checksum made to fit again."""
    chance, path = Random(seed), folder / "a.save.toml"
    game = Game.start(starter_in(folder, system), seed=seed)
    path.unlink(missing_ok=True)
    save_as(play_on(Playthrough.begin(game), chance, chance.randrange(8)), path)
    if forged:
        data = tomli.loads(path.read_text("utf-8"))
        written = json.dumps(spoil(data["game"], chance), sort_keys=True, default=str)
        data["checksum"] = sha256(written.encode()).hexdigest()[:16]
        path.write_text(tomli_w.dumps(data), "utf-8")
    else:
        write_spoilt(path, path.read_text("utf-8"), chance)
    with suppress(GravelightError):
        save = SaveFile.read(path)
        assert isinstance(SaveEntry.read(save.path).summary, str)
        look_at(play_on(Playthrough.load(save), chance, 3))


def try_a_twine_story(system, seed, folder):
    chance = Random(seed)
    (folder / "adventure.toml").unlink(missing_ok=True)
    (folder / "story.twee").write_bytes(garble(chance.choice([TWEE, HTML]), chance))
    try:
        import_story([folder / "story.twee"], folder, system, None)
    except FileRefused:
        return
    assert Game.start(load_adventure(folder), seed=seed).opening
