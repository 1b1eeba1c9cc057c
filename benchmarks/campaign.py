"""Measures a campaign as the sleuth plays it: what a win pays, and how soon sentences recur.

    python benchmarks/campaign.py [SERIES]

Unlike `cases.py fresh`, each ending is filed, so friends write and escaped creatures come back.
The party is fresh for each case, and its lead has a loss, a fear and a bond.
"""

import sys
from multiprocessing import Pool
from statistics import mean, median

from cases import loaded, party_for, played, sentences_read, share

from gravelight import Game
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.party import as_character
from gravelight.cases.request import Request
from gravelight.cases.shelf import bundled
from gravelight.cases.writing import draft_case
from gravelight.play.case_reports import file_report
from gravelight.storage.characters import Character
from gravelight.storage.roster import RosterContents

CASES, CHEAPEST = 8, 500  # Insight Points, for a student's rank or a point of an ability
TIES = {"loss": "a sister", "fear": "the dark", "bond": "a father"}


def campaign(seed):
    """Return each case's sentences and repeats; and the least that each win paid a survivor."""
    lead, *rest = party_for(seed, 4)
    party = (Character.of({**as_character(lead).table, "background": TIES}, "chill").member, *rest)
    roster, read, counts, paid = RosterContents(), set(), [], []
    for _ in range(CASES):
        request = Request(seed, party, past=tuple(roster.cases))
        case = draft_case(request, choose_pairing(request, bundled()))
        game = Game.start(adventure := loaded(case), party, seed=seed)
        for answer in played(adventure, party, seed, "sleuth")[0].answers:
            game.answer(answer)
        roster.cases.append(case.record)
        file_report(roster, game)
        if game.ending == "victory":
            paid.append(min(each.insight for each in game.homecoming() if each.alive))
        sentences = sentences_read(case, party, seed)
        counts.append((len(sentences), len(sentences & read)))
        read |= sentences
    return counts, paid


if __name__ == "__main__":
    with Pool() as pool:
        runs = pool.map(campaign, range(int(sys.argv[1]) if sys.argv[1:] else 12))
    paid = [each for _, own in runs for each in own]
    print(f"Won {len(paid)} of {CASES * len(runs)}; each survivor got a median {median(paid):.0f}")
    print(f"Wins after which all could train: {mean(each >= CHEAPEST for each in paid):.0%}")
    print(f"Over {CASES} cases, read before: {mean(share(counts) for counts, _ in runs):.1%}")
