"""Ties a drafted case to the roster: to its earlier cases, and to the envoys' own lives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from gravelight.cases import history
from gravelight.cases.drafting import Draft, merge
from gravelight.cases.history import least_lately
from gravelight.cases.party import as_character, blank_case
from gravelight.cases.request import Request
from gravelight.cases.shelf import lore
from gravelight.cases.slots import Slots, dotted, filled
from gravelight.cases.ties import Tie, threads, tie_kinds, ties_of
from gravelight.core.errors import GravelightError
from gravelight.core.grammar import listed
from gravelight.core.pronouns import Pronouns
from gravelight.engine.member import Member
from gravelight.storage.case_files import CaseFile
from gravelight.story.sources.strings import values_in

_GATHERS_EVERY = 5  # cases
_MOST_TIES = 2  # in one case
_FRESH_AFTER = 7  # cases: until then a tie is left out, rather than told in the same words
_MOST_AT_THE_LAIR = 3  # friends
_MARKUP = re.compile(r"[{}<>*|]")


class Threads:
    """Adds pieces of threads.toml to a draft. `used` lists the wordings and people it drew on."""

    def __init__(self, draft: Draft, request: Request) -> None:
        self.draft, self.party, self.past = draft, request.party, request.past
        self.used: list[str] = []
        self._friends = history.friends(self.past, draft.pairing.setting.id)

    def weave(self) -> None:
        self._add("awards", {})
        self._add_bestiary()
        self._add_gear()
        if old := self.draft.pairing.followed_by:
            self._add_follower(old)
        if len(self.past) % _GATHERS_EVERY == _GATHERS_EVERY - 1:
            self._add_gathering()
        elif self._friends:
            self._add_letter()
        self._add_ties()

    def _add(self, name: str, own: Slots, wordings: str = "") -> None:
        """Add a piece, in those of its wordings that were read least lately."""
        if options := _wordings(wordings or name):
            own = {**own, **dotted("words", options[self._freshest(list(options))])}
        piece = filled(threads()["pieces"][name], {**self.draft.slots, **own})
        nodes = self._section("nodes")
        for id, steps in piece.pop("before", {}).items():
            node = nodes.get(id, {})
            node["do"] = [*steps, *_listed(node.get("do", []))]
        won = [each for each in nodes.values() if each.get("ending") == "victory"]
        for id, steps in piece.pop("after", {}).items():
            for node in won if id == "victory" else [nodes.get(id, {})]:
                node["do"] = [*_listed(node.get("do", [])), *deepcopy(steps)]
        merge(self.draft.data, piece)

    def _section(self, name: str) -> dict[str, Any]:
        found: dict[str, Any] = self.draft.data.get(name, {})
        return found

    def _freshest(self, keys: Sequence[str]) -> str:
        had = [*(key for each in self.past for key in each.wordings), *self.used]
        self.used.append(key := self.draft.random.choice(least_lately(keys, str, had)))
        return key

    def _add_bestiary(self) -> None:
        named = (e.creature for e in self.past if e.report and "what" in e.report.solved)
        for id in dict.fromkeys(named):
            if id in lore().creatures and id not in self._section("creatures"):
                self._add("known", {"known": id})

    def _add_gear(self) -> None:
        is_a_weapon = blank_case().context.names["weapons"].find  # the roster may have been edited
        for member in self.party:
            for each in (e for e in history.gear_of(self.past, member.id) if is_a_weapon(e.weapon)):
                id = f"kept-{len(self._section('items')) + 1}"
                gear = {"id": id, "name": _as_prose(each.name), "weapon": each.weapon}
                self._add("gear", {**_envoy(member), **dotted("gear", gear)})

    def _add_follower(self, old: CaseFile) -> None:
        sent = old.report.party if old.report else []
        own = {
            "old.town": _as_prose(old.town),
            "old.creature": lore().creatures[old.creature].name.lower(),
            "old.party": _as_prose(listed([each.name for each in sent] or ["S.A.V.E."])),
        }
        self._add("followed", own)
        if old.plot != self.draft.pairing.plot.id:
            self._add("not_it", own)
            return
        self._add("returned", own)
        witness = next((e for e in self.party if any(e.id == one.id for one in sent)), None)
        if witness:
            self._add("recognised", {**own, **_envoy(witness)})
        else:
            self._add("expected", own)
        for path, learnt in values_in(self.draft.plot_tables["nodes"]["named"]):
            for id in _listed(learnt)[:1] if path[-1:] == ("learn",) else ():
                if str(id) in self._section("creatures"):
                    self._add("forewarned", {"foe": id})

    def _add_letter(self) -> None:
        by_key = {f"{file.setting}/{one.id}": (one, file) for one, file in self._friends}
        friend, file = by_key[self._freshest(list(by_key))]
        own = {
            **_person("friend", friend.short_name, friend.pronouns),
            "friend.town": _as_prose(file.town),
        }
        self._add("letter", {**own, **self._wrong_candidates()})

    def _add_gathering(self) -> None:
        earlier, dead = self.past[1 - _GATHERS_EVERY :], self.draft.pairing.opening.dead.short_name
        lists = {
            "past.towns": [each.town for each in earlier],
            "past.dead": [each.dead for each in earlier if each.dead not in ("", dead)],
            "past.friends": [one.short_name for one, _ in self._friends][-_MOST_AT_THE_LAIR:],
        }
        own = {k: _as_prose(listed(list(dict.fromkeys(v)) or [""])) for k, v in lists.items()}
        own["past.first"] = _as_prose(earlier[0].town)
        self._add("gathering", {**own, **self._wrong_candidates()})
        if self._friends:
            self._add("reunion", own)

    def _wrong_candidates(self) -> Slots:
        draft, pick = self.draft, self.draft.random.choice
        person, creature = pick(draft.truth.innocents), pick(draft.truth.decoys)
        lair = pick([each for each in draft.setting.lairs if each != draft.truth.lair])
        return {
            **{"innocent": draft.setting.people[person].short_name, "innocent.id": person},
            **{"decoy": lore().creatures[creature].name.lower(), "decoy.id": creature},
            **{"empty": draft.setting.lairs[lair].name, "empty.id": lair},
        }

    def _add_ties(self) -> None:
        """Each kind is used at most once, and the envoys take turns."""
        lately = {key for each in self.past[-_FRESH_AFTER:] for key in each.wordings}
        ties = {
            f"{member.id}/{tie.kind.id}": (member, tie)
            for member, tie in self._ties()
            if _wordings(_wordings_for(tie)).keys() - lately
        }
        for _ in range(_MOST_TIES):
            if ties:
                member, tie = ties[self._freshest(list(ties))]
                own = {**_envoy(member), **_kin(tie)}
                self._add(tie.kind.id, own, _wordings_for(tie))
                ties = {key: each for key, each in ties.items() if each[1].kind != tie.kind}

    def _ties(self) -> Iterator[tuple[Member, Tie]]:
        for member in self.party:
            for id, text in ties_of(as_character(member)).items():
                with suppress(GravelightError):  # there is none, or it is in the player's own words
                    yield member, tie_kinds()[id].read(text)


def _wordings(name: str) -> dict[str, Mapping[str, Any]]:
    return {f"{name}-{n}": each for n, each in enumerate(threads()["wordings"].get(name, ()), 1)}


def _wordings_for(tie: Tie) -> str:
    return tie.kind.choices[tie.choice].get("wordings", tie.kind.id)


def _envoy(member: Member) -> Slots:
    return {
        **_person("envoy", member.short_name, as_character(member).pronouns or "they"),
        "envoy.id": member.id,
        "envoy.in": f"party.includes({member.id!r})",
    }


def _kin(tie: Tie) -> Slots:
    if not tie.kind.is_a_person:
        return {}
    keys, name = tie.kind.choices[tie.choice], _as_prose(tie.name)
    whose = f"<envoy>'s {keys['noun']}"
    return {
        **_person("kin", "", keys["pronouns"]),
        "kin": name or whose,
        "kin.full": f"{whose} {name}".strip(),
    }


def _person(role: str, name: str, pronouns: str) -> Slots:
    return {role: _as_prose(name), **dotted(role, Pronouns.parse(pronouns)._asdict())}


def _as_prose(text: str) -> str:
    """Drop what would be read as markup from a name that the player may have typed."""
    return _MARKUP.sub("", text)


def _listed(one_or_more: Any) -> list[Any]:
    return one_or_more if isinstance(one_or_more, list) else [one_or_more]
