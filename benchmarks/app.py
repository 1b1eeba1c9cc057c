"""Times the app through a pty, beside a bare Textual app. Needs Linux or macOS."""

import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from measuring import GRAVELIGHT
from terminal import Terminal

from gravelight import Game, load_adventure
from gravelight.core.prompts import NumberPrompt, OptionPrompt
from gravelight.engine.fight_menu import is_in_a_fight
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.settings import Settings, SettingsFile

REPEATS, SAMPLE, LONG_GAME = 7, 200, 2000
BARE = (sys.executable, Path(__file__).with_name("bare_app.py"))
ENDLESS = Path(__file__).with_name("endless.toml")
PARTY = ["ellsworth-smythe", "robert-samuels", "cindy-cohen", "paul-wysocki"]


def first_frames(saves: Path) -> None:
    def bare() -> float:
        with Terminal(*BARE) as terminal:
            return terminal.wait_for("dark room")

    def library() -> tuple[float, float]:
        with Terminal(GRAVELIGHT, "--saves", saves) as terminal:
            return terminal.wait_for("dark room"), terminal.wait_for("Warwick House")

    def story() -> float:
        with play("warwick-house", saves, seed=0) as terminal:
            return terminal.wait_for("Sheet")

    # In turn, so that a busy spell slows all. The first round only compiles the source.
    rounds = [(bare(), *library(), story()) for _ in range(1 + REPEATS)][1:]
    times = [median(side) for side in zip(*rounds, strict=True)]
    names = ("a bare Textual app", "the title page", "with its list", "`play`, straight to a story")
    print(f"First frame, median of {REPEATS} (the aim is twice the bare app's time or less)")
    for name, seconds in zip(names, times, strict=True):
        print(f"  {name:30} {seconds * 1000:4.0f} ms  ratio {seconds / times[0]:.2f}")


def play(adventure: object, saves: Path, seed: int, size: tuple[int, int] = (120, 40)) -> Terminal:
    # Motion draws on after a key has been answered, which would hide when that was.
    SettingsFile(saves).write(Settings(motion=False, choose_who=adventure == ENDLESS))
    options = ("--seed", seed, "--party", ",".join(PARTY), "--saves", saves)
    return Terminal(GRAVELIGHT, "play", adventure, *options, size=size)


def confirm(saves: Path, answers: int) -> None:
    """That every key was taken as an answer, and autosaved."""
    saved = Saves(saves).listing()[0][0].progress.turn
    if saved != answers:
        sys.exit(f"{answers} answers were given, but {saved} were saved")


def random_game(seed: int) -> tuple[list[tuple[str, bool]], int]:
    """Its answers as they are typed, each with whether it is in a fight; and its last turn.

    It fights by hand, since that has the most to draw.
    """
    game = Game.start(load_adventure("warwick-house"), PARTY, seed=seed)
    playthrough, random, typed = Playthrough.begin(game), Random(seed), []
    while (prompt := game.prompt) and len(typed) < SAMPLE // 2:
        if isinstance(prompt, OptionPrompt):
            keys = {prompt.key_for(each): each for each in prompt.options if each.id != "auto"}
            key = random.choice([key for key in keys if len(key) == 1])
            answer = keys[key].id
        else:
            answer = str(prompt.lowest) if isinstance(prompt, NumberPrompt) else "beam"
            key = f"{answer}\r"
        typed.append((key, is_in_a_fight(prompt)))
        playthrough.play(answer, auto_stops=True, asks_who=False)
    return typed, playthrough.turn


def read_on(terminal: Terminal) -> Iterator[float]:
    """Turn the pages that come before a prompt, until the line that asks for that is drawn over."""
    if b"Space: go on" in terminal.output:
        yield terminal.press(" ")
        while f"\x1b[{terminal.size[1] - 1};".encode() not in terminal.output:
            yield terminal.press(" ")


def warwick_house(folder: Path, size: tuple[int, int]) -> tuple[list[float], list[float]]:
    """Return the times of all keys in the story view, and of those that gave an order."""
    times: list[float] = []
    orders: list[float] = []
    for seed in range(SAMPLE):
        (answers, turn), saves = random_game(seed), folder / f"warwick-{size[0]}-{seed}"
        with play("warwick-house", saves, seed, size) as terminal:
            terminal.wait_for("Sheet")
            terminal.settle(0.5)
            for answer, is_an_order in answers:
                times += read_on(terminal)
                if line := answer[:-1]:
                    terminal.press(line)
                times.append(terminal.press(answer[-1]))
                orders += times[-1:] if is_an_order else []
        confirm(saves, turn)
        if len(times) >= SAMPLE and len(orders) >= SAMPLE // 4:
            break
    return times, orders


def acting_at_will(saves: Path) -> list[float]:
    """Open the largest such menu, and look into its submenus. Only the first key works it out."""
    SettingsFile(saves).write(Settings(motion=False))
    options = ("--at", "taproom", "--seed", 0, "--saves", saves)
    with Terminal(GRAVELIGHT, "play", "low-water", *options, size=(120, 60)) as terminal:
        terminal.wait_for("Sheet")
        terminal.settle(0.5)
        times: list[float] = []
        while len(times) < SAMPLE // 2:
            times += [terminal.press(key) for key in "/3b4b"]
            terminal.press("\x1b")  # not timed: the app waits to see if more of a sequence follows
        return times


def long_game(saves: Path) -> tuple[list[float], list[float]]:
    with play(ENDLESS, saves, seed=0) as terminal:
        terminal.wait_for("Sheet")
        terminal.settle(0.5)
        early = [terminal.press("1") for _ in range(SAMPLE)]
        for key in islice(cycle("1\r"), LONG_GAME - SAMPLE):  # one key so fast counts as held
            terminal.press(key, silence=0.01)
        terminal.settle(1)
        late = [terminal.press("1") for _ in range(SAMPLE)]
    confirm(saves, LONG_GAME + SAMPLE)
    return early, late


def report(name: str, times: Sequence[float]) -> None:
    middle, high = median(times) * 1000, quantiles(times, n=20)[-1] * 1000
    print(f"  {name:30} median {middle:3.0f} ms  95th percentile {high:3.0f} ms  of {len(times)}")


def keys(folder: Path) -> None:
    print("Key to paint, with the autosave (the aim is under 50 ms at the 95th percentile)")
    with Terminal(*BARE) as terminal:
        terminal.wait_for("dark room")
        terminal.settle(0.5)
        report("a bare Textual app", [terminal.press("1") for _ in range(SAMPLE // 4)])
    for size in ((80, 24), (120, 40), (200, 60)):
        times, orders = warwick_house(folder, size)
        report("Warwick House, {} by {}".format(*size), times)
        report("  its orders in fights", orders)
    first, *rest = acting_at_will(folder / "at-will")
    report("Low Water, acting at will", rest)
    print(f"    first opening its menu       {first * 1000:3.0f} ms")
    early, late = long_game(folder / "endless")
    report("an endless walk, at first", early)
    report(f"after {LONG_GAME:,} answers", late)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        first_frames(Path(scratch) / "opening")
        keys(Path(scratch))
