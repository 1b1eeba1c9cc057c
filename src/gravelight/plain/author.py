"""Plain mode for an author: it follows edits, and has commands for what the app's panel does."""

from threading import Event, Lock, Thread

from gravelight.core.narration import as_written
from gravelight.plain.dialogue import Command
from gravelight.plain.game import WITHIN_A_GAME, PlainGame
from gravelight.play.preview import Move, Preview
from gravelight.storage.watching import edits


class PlainPreview(PlainGame):
    playthrough: Preview
    _turn = Lock()  # an edit and an answer come on different threads

    @property
    def is_over(self) -> bool:
        return False  # an edit or a jump can always take an ending back

    @property
    def is_a_script(self) -> bool:
        return False

    def play(self) -> None:
        stop = Event()
        follower = Thread(target=self._follow_edits, args=(stop,))
        follower.start()
        try:
            super().play()
        finally:
            stop.set()
            follower.join()

    def _follow_edits(self, stop: Event) -> None:
        for _ in edits(self.game.adventure.path, stop):
            with self._turn, self.reporting_errors():
                self.show([self.playthrough.reload(), self.playthrough.fault])
                self.tell_the_page()
                self.out.flush()

    def obey(self, line: str) -> None:
        with self._turn:
            super().obey(line)

    def help(self) -> None:
        super().help()
        self.show(["While the files are watched, nothing is autosaved."])

    def _vars(self, _: str) -> None:
        values = (f"{key} = {as_written(value)}" for key, value in self.game.vars.items())
        self.show([self.playthrough.whereabouts, *values, *self.playthrough.holdings])

    def _start(self, node: str) -> None:
        self.playthrough.start_at(node)
        self.look()

    def _give(self, item: str) -> None:
        self.tell(self.playthrough.cheat(Move("give", item)))

    def _take(self, item: str) -> None:
        self.tell(self.playthrough.cheat(Move("take", item)))

    def _reveal(self, handout: str) -> None:
        self.tell(self.playthrough.cheat(Move("reveal", handout)))

    def _jump(self, node: str) -> None:
        self.tell(self.playthrough.cheat(Move("jump", node)))

    def _force(self, outcome: str) -> None:
        self.tell(self.playthrough.cheat(Move("force", outcome)))

    def _set(self, typed: str) -> None:
        variable, _, value = typed.partition(" ")
        self.tell(self.playthrough.cheat(Move("set", variable, value.removeprefix("= "))))

    def _back(self, _: str) -> None:
        self.playthrough.go_back(1)
        self.look()

    def _restart(self, _: str) -> None:
        self.playthrough.go_back(self.playthrough.made)
        self.look()

    commands = (
        *WITHIN_A_GAME,
        Command("/vars", "The present node, variables, items and handouts.", _vars),
        Command("/jump NODE", "Go to a node.", _jump),
        Command("/set NAME VALUE", "Set a variable.", _set),
        Command("/give ITEM [N]", "Give an item to the lead, or to WHO:ITEM.", _give),
        Command("/take ITEM", "Take an item away.", _take),
        Command("/reveal HANDOUT", "Reveal a handout.", _reveal),
        Command("/force OUTCOME", "Force the next step that has that outcome.", _force),
        Command("/back", "Take back the last answer, jump or change.", _back),
        Command("/restart", "Go back to the start.", _restart),
        Command("/start [NODE]", "Start at a node from now on, as things stand.", _start),
    )
