"""Measures generated cases: how fair they are, how well they keep a secret, and their speed.

    python benchmarks/cases.py fair [SEEDS] [--plot ID] [--setting ID] [--quick]
    python benchmarks/cases.py secret [SEEDS]
    python benchmarks/cases.py speed [SEEDS]

The tests run a small sample of the first two, through these functions.
"""

import argparse
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import BOTS
from gravelight.cases.dealing import deal
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.party import blank_case
from gravelight.cases.request import Request
from gravelight.cases.shelf import bundled
from gravelight.cases.writing import FILE_NAME, draft_case, findings_in
from gravelight.cli.parties import made_at_random
from gravelight.engine.party import CREATE, gather, on_offer
from gravelight.engine.registry import vocabulary_of
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory

POLICIES = ("sleuth", "careful", "random")
SIZES = (4, 1, 4, 2, 4, 1, 4, 3, 4, 6)  # by seed
NEW_SHARE = 0.25  # of envoys: made at random, and not ready-made


def party_for(seed, size=None):
    random = Random(seed)
    ready_made = random.sample(sorted(on_offer(blank_case())), size or SIZES[seed % len(SIZES)])
    asked = [CREATE if random.random() < NEW_SHARE else each for each in ready_made]
    return tuple(gather(blank_case(), made_at_random(blank_case(), asked, seed)))


def drafted(seed, plot="", setting=""):
    request = Request(seed, party_for(seed), plot=plot, setting=setting)
    return request.party, draft_case(request, choose_pairing(request, bundled()))


def loaded(case):
    return load(Path(FILE_NAME), vocabulary_of, Memory({FILE_NAME: case.text}))


@dataclass
class Result:
    policy: str
    size: int
    plot: str
    node: str
    ending: str | None
    answers: int
    walks: int  # answers that show nothing new
    fights: int
    is_wounded: bool


def played(adventure, party, seed, policy):
    """Return the game, the number of its fights, and whether anyone was ever wounded or worse."""
    game, fights, wounds = BotGame(adventure, party, seed), set(), []

    def watch(change):
        if change.step and change.step.rounds_fought(change.before) is not None:
            fights.add(game.fight_of(change))
        wounds.extend(e for e in game.run.state.world.party if e.body.wounds or not e.alive)

    return game.play(BOTS[policy](seed), watch), len(fights), bool(wounds)


def try_seed(seed, plot="", setting="", quick=False):
    """Write one case, and have the bots play it. Return what check found, and the results."""
    party, case = drafted(seed, plot, setting)
    adventure, results = loaded(case), []
    for policy in POLICIES[:1] if quick else POLICIES:
        game, fights, is_wounded = played(adventure, party, seed, policy)
        ending = None if game.error else adventure.nodes[game.node].ending
        moves = [each for each in game.answers if each == "leave" or each.startswith("to-")]
        walks = len(moves) - len({each for each in moves if each != "leave"})
        figures = (game.node, ending, len(game.answers), walks, fights, is_wounded)
        results.append(Result(policy, len(party), case.pairing.plot.id, *figures))
    return ([] if quick else findings_in(case)), results


def won(results):
    return mean(each.ending == "victory" for each in results) if results else float("nan")


def summary(results):
    sizes = (f"{n}: {won([e for e in results if e.size == n]):.0%}" for n in sorted(set(SIZES)))
    wounded = mean(each.is_wounded for each in results)
    return f"won {won(results):.1%} (by party size, {', '.join(sizes)}); wounded {wounded:.0%}"


def fair(seeds, plot, setting, quick):
    with Pool(1 if quick else None) as pool:
        tried = pool.starmap(try_seed, [(seed, plot, setting, quick) for seed in range(seeds)])
    results = [each for _, played in tried for each in played]
    if not quick:
        faulty = [seed for seed, (found, _) in enumerate(tried) if found]
        print(f"First deals with any finding: {len(faulty)} of {seeds}", *faulty)
    print(f"Games stuck: {sum(each.ending is None for each in results)} of {len(results)}")
    for policy in POLICIES[:1] if quick else POLICIES:
        print(f"{policy:8}", summary([each for each in results if each.policy == policy]))
    sleuth = [each for each in results if each.policy == "sleuth"]
    answers = [each.answers for each in sleuth]
    low, *_, high = quantiles(answers, n=10)
    print(f"sleuth's answers: median {median(answers):.0f}; four in five {low:.0f} to {high:.0f}")
    print(f"  only walking: {sum(each.walks for each in sleuth) / sum(answers):.0%}")
    print(f"  fights a game: {dict(sorted(Counter(each.fights for each in sleuth).items()))}")
    for id in sorted({each.plot for each in sleuth}):
        own = [each for each in sleuth if each.plot == id]
        print(f"  {id:12} {len(own):4} games", summary(own))
        if plot:
            print("  endings:", dict(Counter(each.node for each in own).most_common()))


def guesses(seeds):
    """Learn from half the seeds what goes with each answer, and guess the rest before any clue.

    Return the share guessed rightly, and that of chance, by question.
    """
    rows = defaultdict(list)
    for seed in range(seeds):
        pairing = choose_pairing(Request(seed, ()), bundled())
        truth, title = deal(pairing, Random(seed)).truth, pairing.opening.title
        rows["what"].append((title, truth.creatures, truth.creature))
        rows["who"].append((title, truth.suspects, truth.culprit))
        rows["where"].append((title, list(pairing.setting.keys.lairs), truth.lair))

    def cues(title, candidates, one):
        others = (("beside", one, each) for each in candidates if each != one)
        return [("title", one, title), ("place", candidates.index(one)), *others]

    shares = {}
    for question, cases in rows.items():
        shown, right = Counter(), Counter()
        for title, candidates, answer in cases[::2]:
            shown.update(cue for each in candidates for cue in cues(title, candidates, each))
            right.update(cues(title, candidates, answer))
        chance = 1 / len(cases[0][1])
        hits = []
        for title, candidates, answer in cases[1::2]:
            scores = {
                each: mean(
                    (right[c] + chance) / (shown[c] + 1) for c in cues(title, candidates, each)
                )
                for each in candidates
            }
            hits.append(max(scores, key=scores.get) == answer)
        shares[question] = mean(hits), chance
    return shares


def secret(seeds):
    for question, (hit, chance) in guesses(seeds).items():
        print(
            f"{question:6} guessed before the first clue: {hit:.1%}, against {chance:.0%} by chance"
        )


def speed(seeds):
    def timed(*arguments):
        began = perf_counter()
        subprocess.run(
            [sys.executable, "-m", "gravelight", *arguments], check=True, stdout=subprocess.DEVNULL
        )
        return perf_counter() - began

    with TemporaryDirectory() as folder:
        times = [timed("case", "-o", f"{folder}/{n}", "--seed", str(n)) for n in range(seeds)]
    baseline = median(timed("check", "low-water", "--deep") for _ in range(3))
    print(f"gravelight case: median {median(times):.2f} s, worst {max(times):.2f} s (aims: 3, 10)")
    print(f"check low-water --deep, in the same run: {baseline:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["fair", "secret", "speed"])
    parser.add_argument("count", nargs="?", type=int)
    parser.add_argument("--plot", default="")
    parser.add_argument("--setting", default="")
    parser.add_argument("--quick", action="store_true", help="no check, and only the sleuth")
    asked = parser.parse_args()
    match asked.measure:
        case "fair":
            fair(asked.count or 500, asked.plot, asked.setting, asked.quick)
        case "secret":
            secret(asked.count or 10_000)
        case "speed":
            speed(asked.count or 30)
