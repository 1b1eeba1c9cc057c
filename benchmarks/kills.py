"""Kills a process at random moments while it saves, and checks what is left."""

import argparse
import multiprocessing
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

from gravelight import Game, load_adventure
from gravelight.play.history import History
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character

ADVENTURE = load_adventure(Path(__file__).with_name("endless.toml"))
LONGEST_LIFE = 0.05  # seconds from the first write: enough for each kind of write to come round
PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


def renamed(character: Character, number: int) -> Character:
    return Character.of({**character.table, "name": f"Envoy {number}"}, character.system)


def set_up(folder: Path) -> None:
    saves, playthrough = Saves(folder), Playthrough.begin(Game.start(ADVENTURE, seed=1))
    saves.autosave(playthrough)
    saves.save(playthrough, "named")
    saves.roster.enlist(renamed(Character("chill", playthrough.game.party[0]), 0))
    saves.close()


def save_for_ever(folder: Path, pipe: Connection) -> None:
    """Says what it is about to write, and again when that is written."""
    saves = Saves(folder)
    playthrough = saves.load(saves.find("autosave"), ADVENTURE)

    def writing(what: str, number: int, write, *arguments) -> None:
        pipe.send((what, number, "begun"))
        write(*arguments)
        pipe.send((what, number, "saved"))

    while True:
        playthrough.answer(playthrough.game.prompt.options[0])
        turn, [envoy] = playthrough.turn, saves.roster.read().living.values()
        writing("autosave", turn, saves.autosave, playthrough)
        writing("named", turn, saves.save, playthrough, "named")
        writing("roster", turn, saves.roster.update, [envoy], [renamed(envoy, turn).member])


def kill_one(folder: Path, after: float) -> list[tuple[str, int, str]]:
    reading, writing = PROCESSES.Pipe(duplex=False)
    child = PROCESSES.Process(target=save_for_ever, args=(folder, writing))
    child.start()
    writing.close()
    said = [reading.recv()]
    time.sleep(after)
    child.kill()
    child.join()
    if child.exitcode >= 0:
        sys.exit("the process failed before it was killed")
    with reading, suppress(EOFError):
        while True:
            said.append(reading.recv())
    return said


def on_disk(folder: Path) -> dict[str, int]:
    """Raises if anything does not load."""
    saves = Saves(folder)
    found, unreadable = saves.listing()
    if unreadable or len(found) != 2:
        sys.exit(f"there should be two good saves, but there are {len(found)}, and {unreadable}")
    games = {each.label.name or "autosave": Playthrough.load(each, ADVENTURE) for each in found}
    if not all(History(each.log).is_whole for each in games.values()):
        sys.exit("a log has a gap in it")
    [envoy] = saves.roster.read().living.values()
    turns = {name: playthrough.turn for name, playthrough in games.items()}
    return {**turns, "roster": int(envoy.member.name.split()[1])}


def main(kills: int) -> None:
    chance, during, most_left = random.Random(1), Counter(), 0
    with TemporaryDirectory() as name:
        set_up(folder := Path(name))
        found = on_disk(folder)
        for _ in range(kills):
            allowed = {what: {number} for what, number in found.items()}
            for what, number, stage in kill_one(folder, chance.uniform(0, LONGEST_LIFE)):
                allowed[what] = {number, *(allowed[what] if stage == "begun" else ())}
            during[what if stage == "begun" else "between"] += 1
            found = on_disk(folder)
            if any(found[what] not in allowed[what] for what in found):
                sys.exit(f"progress was lost: found {found}, where it should be one of {allowed}")
            most_left = max(most_left, len(list(folder.glob(".*tmp"))))
    if most_left > 1:
        sys.exit(f"temporary files pile up: there were {most_left}")
    print(f"{kills} kills, and each time the old or the new save and roster loaded")
    print("  Killed during: " + ", ".join(f"{what} {n}" for what, n in sorted(during.items())))
    print(f"  Most temporary files at any time: {most_left}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=2000)
    main(parser.parse_args().kills)
