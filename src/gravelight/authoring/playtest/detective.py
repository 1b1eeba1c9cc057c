"""Steers the careful bot through a mystery, where time is short and a theory must be chosen."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence

from gravelight.authoring.playtest.bots import CarefulBot, SleuthBot, gives_up
from gravelight.authoring.playtest.purposes import Purpose, is_a_sleep, purpose_of
from gravelight.core.events import Event
from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.core.referee import Player
from gravelight.engine import theories
from gravelight.engine.concluding import Conclude
from gravelight.engine.frames import steps_of
from gravelight.engine.run import Run
from gravelight.story.adventure import owner_id
from gravelight.story.validation.questions import NOT_YET

Choice = tuple[str, str]  # a node, and an option's id
Wanted = Callable[[Choice], bool]

_MOST_FRUITLESS = 60  # moves that come to nothing new, before the bot is left to its own devices


class Detective:
    """Plays as `player` does, which is the bot or wraps it, but plans the bot's story choices.

    It draws inferences only for the sleuth, and never reads an answer.
    """

    def __init__(self, player: Player, bot: CarefulBot, run: Run) -> None:
        self.player, self.bot, self.run = player, bot, run
        bot.plan = self._plan
        self._offered: dict[str, dict[str, Purpose]] = {}  # by node, at the last visit
        self._leads_to: dict[Choice, str] = {}
        self._learnt: dict[Choice, Purpose] = {}  # of choices that turned out to conclude
        self._named: defaultdict[str, list[str]] = defaultdict(list)  # its theories, by question
        self._acted_on: set[Choice] = set()
        self._left: dict[str, list[str]] = {}  # by question, at this prompt
        self._news = 0  # how many new things it has tried
        self._news_at_wait: dict[Choice, int] = {}
        self._waits = 0
        self._seen_at: dict[str, tuple[int, int, int]] = {}
        self._is_guessing = False

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        run, last = self.run, self.bot.last
        self._left = {}
        answer = self.player(prompt, told)
        if isinstance(prompt, OptionPrompt) and run.state.frames:
            step = steps_of(run, run.frame)[run.frame.index]
            if isinstance(step, Conclude):
                answer = self._theory(step.conclude, prompt)
                by_choice = not any(f.owner.startswith("triggers/") for f in run.state.all_frames)
                if answer == NOT_YET and last and by_choice:
                    self._learnt[last] = self._offered[last[0]][last[1]] = Purpose((step,))
        return answer

    def _possible(self, question: str) -> list[str]:
        if not isinstance(self.bot, SleuthBot):
            return list(self.run.adventure.questions[question].candidates)
        if question not in self._left:
            self._left[question] = theories.still_possible(self.run.what_if(), question)
        return self._left[question]

    def _theory(self, question: str, prompt: OptionPrompt) -> str:
        possible, named = self._possible(question), self._named[question]
        left = [id for id in possible if id in prompt.ids]
        fresh = [id for id in left if id not in named]
        if len(possible) == 1 and left:
            chosen = left[0]
        elif NOT_YET in prompt.ids and not (self._is_guessing and left):
            return NOT_YET
        else:
            chosen = self.bot.pick(fresh or left or [each.id for each in prompt.options])
        named.append(chosen)
        return chosen

    def _plan(self, options: Sequence[Option]) -> str | None:
        """Pick the option that heads for what is most pressing, or leave it to the bot."""
        here = self._note(options)
        self._is_guessing = self.bot.fruitless > _MOST_FRUITLESS
        if self._is_guessing:
            return None
        routes = self._routes(here)
        for wanted in (self._is_pressing, self._is_new, self._is_ready):
            if id := self._toward(wanted, routes, here):
                return id
        self.bot.is_at_a_loss = True
        stale = (step for node, step in routes.items() if self._seen_at[node] != self._moment())
        id = next(stale, None) or self._toward(self._is_worth_waiting, routes, here)
        if not id:
            self._is_guessing = True
            id = self._toward(self._is_worth_guessing, routes, here)
        return id or self._toward(lambda choice: self._purpose(choice).waits, routes, here)

    def _moment(self) -> tuple[int, int, int]:
        """Return what, once changed, may have opened something at a place that it has left."""
        return self.bot.finds, self._waits, len(self.run.state.theories)

    def _note(self, options: Sequence[Option]) -> str:
        """Remember what is on offer here, and where the last choice led."""
        run, here = self.run, self.bot.place
        self.bot.is_at_a_loss = False
        self._offered[here], self._seen_at[here] = {}, self._moment()
        for option in options:
            owner = owner_id("nodes", here, option.id)
            if owner in run.adventure.owners:
                purpose = self._learnt.get((here, option.id)) or purpose_of(run.adventure, owner)
            else:
                purpose = Purpose(waits=is_a_sleep(run.system.routines.get(option.id, ())))
            if purpose.waits or purpose.concludes or not (option.unwise or gives_up(option)):
                self._offered[here][option.id] = purpose
            if purpose.only_goes_to or (purpose.only_goes_to == "" and run.state.callers):
                to = purpose.only_goes_to or run.state.callers[-1].node
                self._leads_to[here, option.id] = to
        return here

    def _routes(self, here: str) -> dict[str, str]:
        """Map each node that it knows the way to, nearest first, to the first option to take."""
        first_steps, queue = {here: ""}, deque([here])
        while queue:
            node = queue.popleft()
            for id, to in self._exits(node):
                if to in self._offered and to not in first_steps:
                    first_steps[to] = first_steps[node] or id
                    queue.append(to)
        return first_steps

    def _exits(self, node: str) -> Iterator[tuple[str, str]]:
        for id, purpose in self._offered[node].items():
            to = self._leads_to.get((node, id)) or self.bot.paths[node].get(id)
            if to and purpose.leaves:
                yield id, to

    def _toward(self, wanted: Wanted, routes: dict[str, str], here: str) -> str | None:
        """Take a wanted choice here, those that leave last; or else head for the nearest.

        Of those that leave, it prefers one that its own doings have opened.
        """
        for node, first_step in routes.items():
            if found := [id for id in self._offered[node] if wanted((node, id))]:
                return first_step or self._take(here, found, wanted)
        return None

    def _take(self, here: str, ids: list[str], wanted: Wanted) -> str:
        def rank(id: str) -> tuple[bool, bool, bool]:
            leaves = self._offered[here][id].leaves
            return (here, id) in self._leads_to, leaves, leaves and not self._is_earned(here, id)

        best = min(map(rank, ids))
        choice = here, self.bot.pick([id for id in ids if rank(id) == best])
        if wanted in (self._is_pressing, self._is_ready):
            self._acted_on.add(choice)
        if self._purpose(choice).waits:
            self._news_at_wait[choice] = self._news
            self._waits += 1
        else:
            self._news += 1
        if wanted in (self._is_pressing, self._is_ready, self._is_new, self._is_worth_waiting):
            self.bot.fruitless = 0
        return choice[1]

    def _purpose(self, choice: Choice) -> Purpose:
        return self._offered[choice[0]][choice[1]]

    def _is_earned(self, node: str, id: str) -> bool:
        choice = self.run.adventure.nodes[node].keyed_choices.get(id)
        return bool(choice and choice.when)

    def _can_wait(self, choice: Choice) -> bool:
        """Whether it may end the inquiry while it has no theory on some other question."""
        purpose = self._purpose(choice)
        others = self.run.adventure.questions.keys() - {each.conclude for each in purpose.concludes}
        return purpose.is_final and not all(theories.theory(self.run, id) for id in others)

    def _is_pressing(self, choice: Choice) -> bool:
        return self._is_ready(choice) and not self._can_wait(choice)

    def _is_settled(self, step: Conclude) -> bool:
        left = self._possible(step.conclude)
        if len(left) != 1:
            return False
        if step.candidate:
            return step.candidate == left[0]
        return left[0] in theories.candidates_met(self.run.what_if(), step.conclude)

    def _is_ready(self, choice: Choice) -> bool:
        """Whether it concludes what has been settled, and is not yet the theory."""
        steps = self._purpose(choice).concludes
        if not steps or choice in self._acted_on or not all(map(self._is_settled, steps)):
            return False
        questions = (each.conclude for each in steps)
        return any([theories.theory(self.run, id)] != self._possible(id) for id in questions)

    def _is_new(self, choice: Choice) -> bool:
        purpose = self._purpose(choice)
        if choice in self.bot.tries or purpose.waits or self._leads_to.get(choice) in self._offered:
            return False
        return all(map(self._is_settled, purpose.concludes)) and not self._can_wait(choice)

    def _is_worth_waiting(self, choice: Choice) -> bool:
        """Whether it is a wait, and anything has been new since it was last taken."""
        return self._purpose(choice).waits and self._news_at_wait.get(choice) != self._news

    def _is_worth_guessing(self, choice: Choice) -> bool:
        def has_a_guess(step: Conclude) -> bool:
            possible = self._possible(step.conclude)
            if step.candidate:
                return step.candidate in possible and choice not in self.bot.tries
            met = theories.candidates_met(self.run.what_if(), step.conclude)
            return any(id in met and id not in self._named[step.conclude] for id in possible)

        return any(map(has_a_guess, self._purpose(choice).concludes))
