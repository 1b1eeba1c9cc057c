"""The commands that a sealed case adds to free play, or puts in the place of others."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import listed
from gravelight.core.prompts import Option
from gravelight.engine import choices
from gravelight.engine.attempts import answers, menu
from gravelight.engine.attempts.bystanders import name_of
from gravelight.engine.attempts.entries import own_acts
from gravelight.engine.attempts.wording import Sentence
from gravelight.engine.casebook.contents import contents
from gravelight.engine.free import recovery
from gravelight.engine.free.command import Command, NotNow
from gravelight.engine.free.sealed import bearings, inquiries, town
from gravelight.engine.free.sealed.settings import common
from gravelight.engine.free.spelling import stems, words_of
from gravelight.engine.free.withheld import the_cases_people
from gravelight.engine.menus import BACK, choose, option
from gravelight.engine.run import Run
from gravelight.engine.usable_items import take_up

GROUP = "The case"


def commands() -> list[Command]:
    def command(
        word: str,
        perform: Callable[[Run, str], None],
        names: Callable[[Run], Iterable[str]] = lambda run: (),
    ) -> Command:
        keys = common("commands")[word]
        return Command(
            word,
            GROUP,
            keys["about"],
            perform,
            keys["usage"],
            tuple(keys["examples"]),
            tuple(keys["details"]),
            lambda run, words: () if words else names(run),
            compose=lambda run: "",
        )

    return [
        command("go", _go, town.places),
        command("search", inquiries.search),
        command("question", _question, lambda run: _people(run).values()),
        command("theory", _theory, town.theories),
        command("look", _look),
        command("show", _show),
        command("do", _do),
    ]


def _meant(run: Run, question: str, typed: str, names: Mapping[str, str]) -> str | None:
    """Return the id whose name best fits the words, asking if several do. None is for Back."""
    scores = {id: _fit(typed, f"{id} {name}") for id, name in names.items()}
    best = [id for id, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        chosen = choose(run, question, [*(option(id, names[id]) for id in best), BACK])
        return None if chosen == BACK.id else chosen
    return best[0]


def _fit(typed: str, name: str) -> int:
    """Count the typed words that are in the name, or that begin one of its words."""
    words = [*stems(name), *words_of(name)]
    return sum(any(each.startswith(word) for each in words) for word in stems(typed))


def _on_offer(typed: str, options: Iterable[Option]) -> dict[str, Option]:
    """Return, by id, the options that the words repeat in full; or else in two words or more."""
    typed = town.without_cost(typed)
    labels = [(each, town.without_cost(each.label)) for each in options]
    whole = {each.id: each for each, label in labels if words_of(label) == words_of(typed)}
    if whole or len(stems(typed)) < 2:
        return whole
    return {each.id: each for each, label in labels if stems(typed) <= stems(label)}


def _candidates(run: Run) -> dict[str, list[str]]:
    questions = contents(run.what_if()).questions
    return {each.id: [candidate.name for candidate in each.candidates] for each in questions}


def _go(run: Run, rest: str) -> None:
    ways = town.places(run)
    names = {name: name for name in [*ways, run.node.place or ""]}
    nearest = max(_fit(rest, name) for name in names)
    if any(_fit(rest, e) > nearest for each in _candidates(run).values() for e in each):
        raise NotNow(common("refusals")["go_to_a_candidate"])
    if rest and not nearest:
        raise BadAnswer(f"there is no such place; you can go to {listed(list(ways), 'or')}")
    if not rest:
        del names[run.node.place or ""]
    if (name := _meant(run, "Where to?", rest, names)) == run.node.place:
        raise NotNow("the party is there already")
    if name:
        town.take(run, ways[name])


def _people(run: Run) -> dict[str, str]:
    return {id: name_of(run, id) for id in answers.present(run)}


def _question(run: Run, rest: str) -> None:
    whom, _, topic = f" {rest}".partition(" about ")
    if not (people := _people(run)):
        raise NotNow("no one here has anything to do with the case")
    here = f"here you can question {listed(list(people.values()), 'or')}"
    nearest = max(_fit(whom, f"{id} {name}") for id, name in people.items())
    everyone = (f"{id} {name_of(run, id)}" for id in the_cases_people(run))
    if any(len(stems(whom) & stems(each)) > nearest for each in everyone):
        raise NotNow(f"{whom.strip()} is not here; {here}")
    if stems(whom) and not nearest:
        raise BadAnswer(here)
    if person := _meant(run, "Whom do you question?", whom, people):
        inquiries.question(run, person, topic)


def _theory(run: Run, rest: str) -> None:
    if not (ways := town.theories(run)):
        raise NotNow(common("refusals")["no_theory"])
    candidates = _candidates(run)
    offered = _on_offer(rest, (way.option for way in ways.values()))
    named = [id for id, way in ways.items() if way.option.id in offered]
    fitting = [id for id in candidates if rest.lower() == id or id in named] or [
        id for id, names in candidates.items() if _fit(rest, " ".join(names))
    ]
    if rest and not fitting:
        raise BadAnswer(f"a theory is of {listed(list(candidates), 'or')}, or names a candidate")
    names = {id: way.option.label for id, way in ways.items() if id in fitting or not rest}
    if not names:
        raise NotNow(f"{common('refusals')['not_that_theory']} {listed(list(ways), 'or')}")
    if question := _meant(run, "What do you commit to?", "", names):
        town.take(run, ways[question])


def _look(run: Run, rest: str) -> None:
    if not stems(rest) - stems("around round"):
        run.tell(*run.node.text.paragraphs(run))
        bearings.tell_all(run)
    elif _is_scenery(run, rest) or not (held := _held(run, rest)):
        _act(run, f"look {rest}")
    elif id := _meant(run, "Look at which?", rest, held):
        if text := run.adventure.items[id].text:
            run.tell(*text.paragraphs(run))
        else:
            run.note(f"{held[id]}: {common('refusals')['nothing_to_see']}.")


def _is_scenery(run: Run, typed: str) -> bool:
    sentence, acts = Sentence(f"look {typed}"), menu.leaves(own_acts(run))
    fits = (sentence.fit(e.cues()) for e in acts if isinstance(e, menu.Attempt) and e.cues)
    return any(fit and stems(typed) <= stems(" ".join(fit.thing)) for fit in fits)


def _held(run: Run, typed: str) -> dict[str, str]:
    """Return the names, by id, of the things that the party carries and the words could mean."""
    names = {id: each.name for id, each in run.adventure.items.items() if run.holders(id)}
    return {id: name for id, name in names.items() if stems(typed) <= stems(f"{id} {name}")}


def _show(run: Run, rest: str) -> None:
    if not _people(run):
        raise NotNow("there is no one here to show it to")
    if not rest:
        raise BadAnswer("write it as 'show CLUE to PERSON', with a clue's number or title")
    first, _, others = rest.partition(" ")
    book = contents(run.what_if())
    titles = {each.tag.lower(): each.title for each in (*book.clues, *book.background)}
    _act(run, f"show {titles.get(first.lower(), first)} {others}")


def _do(run: Run, rest: str) -> None:
    """Take the opening that the words repeat, or else act at will."""
    ways = {each.option.id: each for each in town.openings(run)}
    verb, _, thing = rest.partition(" ")
    if offered := _on_offer(rest, (each.option for each in ways.values())):
        labels = {id: each.label for id, each in offered.items()}
        if id := _meant(run, "What do you do?", "", labels):
            if why := offered[id].locked:
                raise NotNow(f"{labels[id]}: {why}")
            town.take(run, ways[id])
    elif verb.lower() == "look" and stems(thing) and _held(run, thing):
        _look(run, thing)
    else:
        _act(run, rest)


def _act(run: Run, rest: str) -> None:
    """Open the menu for acting at will, with the story's own openings at the top."""
    ways = {each.option.id: each for each in town.openings(run)}
    own = (*(each.option for each in ways.values()), *choices.item_options(run))
    top = (*own, *run.system.interludes(run), *menu.entries(run))
    if not (frame := menu.choose(run, partial(choices.as_a_choice, run), top, typed=rest)):
        return
    aim = answers.aim_of(frame)
    if frame.owner in ways:
        town.take(run, ways[frame.owner])
    elif aim and aim.attempt == town.SEARCH:
        inquiries.search(run, rest)
    elif aim and aim.attempt == town.TALK:  # which would otherwise give its clue with no roll
        inquiries.question(run, aim.to, rest)
    else:
        take_up(run, frame.owner)
        recovery.watch(run)
        run.push(frame)
