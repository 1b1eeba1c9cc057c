"""Measures a campaign as the sleuth plays it: what a win pays, and how soon sentences recur.

    python benchmarks/campaign.py [SERIES]

Each ending is filed, so friends write and escaped creatures come back. The party is fresh for each
case, and its lead has a loss, a fear and a bond.
"""

import re
import sys
from multiprocessing import Pool
from statistics import mean, median

from cases import loaded, party_for, played

from gravelight import Game
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.party import as_character
from gravelight.cases.request import Request
from gravelight.cases.shelf import bundled
from gravelight.cases.writing import draft_case
from gravelight.core.events import Document, Paragraph
from gravelight.play.case_reports import file_report
from gravelight.storage.characters import Character
from gravelight.storage.roster import RosterContents

CASES, CHEAPEST = 20, 500  # Insight Points, for a student's rank or a point of an ability
TIES = {"loss": "a sister", "fear": "the dark", "bond": "a father"}


def sentences_in(events, case):
    """Return the sentences of the story and its clues. A name alone makes no sentence new."""
    events += [e for each in events if isinstance(each, Document) for e in each.paragraphs]
    text = "\n".join(each.text for each in events if isinstance(each, Paragraph))
    setting, dead = case.pairing.setting.keys, case.pairing.opening.dead
    names = [e for p in (*setting.people.values(), dead) for e in (p.name, p.short_name)]
    names += [each.name for each in (*setting.places.values(), *setting.lairs.values())]
    names += [word for _, word in setting.words]
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    text = re.sub(rf"\b({pattern}|s?he|his|her|him)\b", "_", text, flags=re.IGNORECASE)
    pieces = re.split(r"(?<=[.!?])[\"”*]*\s+|\n+", text)
    return {each for each in pieces if len(each.split()) > 1}


def campaign(seed, count=CASES):
    """Return each case's sentences and repeats; and the least that each win paid a survivor."""
    lead, *rest = party_for(seed, 4)
    party = (Character.of({**as_character(lead).table, "background": TIES}, "chill").member, *rest)
    roster, read, counts, paid = RosterContents(), set(), [], []
    for number in range(count):
        request = Request(seed, party, past=tuple(roster.cases))
        case, dice = draft_case(request, choose_pairing(request, bundled())), seed * CASES + number
        game = Game.start(adventure := loaded(case), party, seed=dice)
        answers = played(adventure, party, dice, "sleuth")[0].answers
        events = [*game.opening, *(event for each in answers for event in game.answer(each))]
        roster.cases.append(case.record)
        file_report(roster, game)
        if game.ending == "victory":
            paid.append(min(each.insight for each in game.homecoming() if each.alive))
        sentences = sentences_in(events, case)
        counts.append((len(sentences), len(sentences & read)))
        read |= sentences
    return counts, paid


def share(counts):
    return sum(again for _, again in counts) / sum(total for total, _ in counts)


if __name__ == "__main__":
    with Pool() as pool:
        runs = pool.map(campaign, range(int(sys.argv[1]) if sys.argv[1:] else 10))
    paid = [each for _, own in runs for each in own]
    print(f"Won {len(paid)} of {CASES * len(runs)}; each survivor got a median {median(paid):.0f}")
    print(f"Wins after which all could train: {mean(each >= CHEAPEST for each in paid):.0%}")
    for count in (8, CASES):
        shares = [share(counts[:count]) for counts, _ in runs]
        print(f"Over {count} cases, read before: {mean(shares):.1%} (at most {max(shares):.1%})")
    by_case = (share([counts[n] for counts, _ in runs]) for n in range(CASES))
    print("In each case:", " ".join(f"{each:.0%}" for each in by_case))
