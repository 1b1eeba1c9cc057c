"""Plain mode for an author: it follows edits, and has commands for what the app's panel does."""

from threading import Event, Lock, Thread

from gravelight.core.narration import as_written
from gravelight.plain.loop import PlainGame
from gravelight.storage.rehearsal import Move, Rehearsal

_HELP = """\
For authors:  /vars  /jump NODE  /set NAME VALUE  /force OUTCOME  /back  /restart
While the files are watched, nothing is autosaved."""


class PlainRehearsal(PlainGame):
    playthrough: Rehearsal
    _turn = Lock()  # an edit and an answer come on different threads

    @property
    def is_over(self) -> bool:
        return False  # an edit or a jump can always take an ending back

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
        for _ in self.playthrough.edits(stop):
            with self._turn:
                self.show([self.playthrough.reload(), self.playthrough.fault])
                self.tell(self.playthrough.page)
                self.out.flush()

    def obey(self, line: str) -> bool:
        with self._turn:
            return super().obey(line)

    def command(self, name: str, argument: str) -> None:
        rehearsal = self.playthrough
        match name:
            case "vars":
                values = (f"{key} = {as_written(value)}" for key, value in self.game.vars.items())
                self.show([rehearsal.whereabouts, *values])
            case "jump" | "force":
                self.tell(rehearsal.cheat(Move(name, argument)))
            case "set":
                variable, _, value = argument.partition(" ")
                self.tell(rehearsal.cheat(Move(name, variable, value.removeprefix("= "))))
            case "back" | "restart":
                rehearsal.go_back(1 if name == "back" else rehearsal.made)
                self.tell(rehearsal.page)
            case _:
                super().command(name, argument)
                self.show([_HELP] if name == "help" else [])
