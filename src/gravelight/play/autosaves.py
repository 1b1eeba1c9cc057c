"""Each game's autosave and log, which only one copy of Gravelight may write to at a time."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.events import Note
from gravelight.core.grammar import listed
from gravelight.core.safe_text import slug
from gravelight.play import banking
from gravelight.play.carried_saves import copy_into, is_carried
from gravelight.play.playthrough import Playthrough
from gravelight.storage.case import new_id
from gravelight.storage.claims import Claims
from gravelight.storage.disk import WriteError, spare_folder
from gravelight.storage.endings import Endings
from gravelight.storage.folders import as_typed, saves_folder
from gravelight.storage.log import Log, size_of
from gravelight.storage.recent import RecentSaves
from gravelight.storage.roster import Roster
from gravelight.storage.save_file import SUFFIX, Progress, SaveFile
from gravelight.storage.save_index import SaveIndex
from gravelight.story.adventure import Adventure

_FORKED = "Another window has this game too, so this one goes on with an autosave of its own."


class Autosaves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.latest: Path | None = None  # of the game in play, if that is up to date
        self.claims = Claims(folder)
        self.recent = RecentSaves(folder)
        self._unsaved: dict[str, Playthrough] = {}
        self._buried: set[tuple[str, str]] = set()  # by case and member

    def load(self, save: SaveFile, adventure: Adventure | None) -> Playthrough:
        if is_carried(save):
            save = copy_into(self.folder, save)
        id, ironman = save.progress.id, save.case.ironman
        is_free = self.claims.take(id)
        if ironman and not is_free:
            raise save.refusal("this ironman game is open in another window; leave it there first")
        save, is_latest = self._as_things_stand(save)
        playthrough, progress, log = Playthrough.load(save, adventure), save.progress, self.log(id)
        carries_on = is_latest and is_free and playthrough.page == progress.page
        size = size_of(log) or -1
        if carries_on and size == progress.log_size:
            playthrough.id, playthrough.log = id, Log.continuing(log, size)
        elif ironman or (carries_on and size > progress.log_size and self._is_furthest(progress)):
            playthrough.id = id  # the log is written anew, without what was never saved
        elif is_latest and not is_free:
            playthrough.page += (Note(_FORKED),)
        self.claims.release(but=playthrough.id)
        self.latest = save.path
        with suppress(GravelightError):  # the next autosave will say what is wrong
            self._bury(playthrough)
        return playthrough

    def _as_things_stand(self, save: SaveFile) -> tuple[SaveFile, bool]:
        """Return the save to load, and whether its game has gone no further.

        An autosave may have moved on since it was listed, or since an ironman player copied it.
        """
        path = self._path(save.progress.id)
        is_here = save.path.resolve().parent == self.folder.resolve()
        if not path.is_file():
            return save, is_here
        try:
            own = SaveFile.read(path)
        except FileRefused:
            if save.case.ironman:
                raise
            return save, False
        is_behind = save.case.ironman and save.progress.turn <= own.progress.turn
        if is_behind or (is_here and save.path.name == path.name):
            return own, True
        return save, is_here and save.progress == own.progress

    def _is_furthest(self, progress: Progress) -> bool:
        """Return whether no other save needs more of the game's log."""
        saves = SaveIndex(self.folder).entries([])
        return all(each.log_size <= progress.log_size for each in saves if each.game == progress.id)

    def write(self, playthrough: Playthrough) -> str:
        """Write the game's autosave. Return any news for the player."""
        self._unsaved.pop(playthrough.id, None)
        forked, path = self.make_ours(playthrough), self._path(playthrough.id)
        self.recent.put_first(path)
        try:
            playthrough.save(path, self.log(playthrough.id))
        except WriteError:
            self._unsaved[playthrough.id], self.latest = playthrough, None
            raise
        self.latest = path
        return "\n".join([*([_FORKED] if forked else []), *self._keep_what_outlasts(playthrough)])

    def make_ours(self, playthrough: Playthrough) -> bool:
        """Claim the game, or fork it if another copy has it. Return whether it was forked."""
        is_free, was = self.claims.take(playthrough.id), playthrough.id
        if not is_free:
            playthrough.case.refuse_if_ironman("one window, and this one is open in another")
        if not is_free or playthrough.log.is_overtaken:
            playthrough.log = playthrough.log.copy()
            if not playthrough.case.ironman:
                playthrough.id = new_id()
                self.claims.take(playthrough.id)
        self.claims.release(but=playthrough.id)
        return playthrough.id != was

    def _keep_what_outlasts(self, playthrough: Playthrough) -> Iterator[str]:
        try:
            if names := self._bury(playthrough):
                yield f"On the memorial: {listed(names)}."
            Endings(self.folder).record(playthrough.game)
        except GravelightError as error:
            yield f"The game is saved, but not all that came of it:\n{error}"

    def _bury(self, playthrough: Playthrough) -> list[str]:
        """Bury an ironman game's dead at once, so that walking away cannot undo a death."""
        case, game = playthrough.case, playthrough.game
        dead = {(case.id, member.id) for member in game.dead} if case.ironman else set()
        if dead <= self._buried:
            return []
        buried = banking.bury(Roster(self.folder), playthrough)
        self._buried |= dead
        return [member.name for member in buried]

    def close(self) -> str:
        """Try once more to save any unsaved game, and release the claims. Return any failure."""
        news = []
        for playthrough in list(self._unsaved.values()):
            try:
                self.write(playthrough)
            except GravelightError as error:
                news.append(f"{error}\n{self._last_resort(playthrough)}")
        self._unsaved.clear()
        self.claims.release()
        return "\n".join(news)

    def rescue(self, playthrough: Playthrough) -> Path:
        """Save a copy among the system's temporary files, and return where."""
        folder = spare_folder()
        path = folder / self._path(playthrough.id).name
        playthrough.copy().save(path, folder / self.log(playthrough.id).name)
        return path

    def _last_resort(self, playthrough: Playthrough) -> str:
        try:
            path = self.rescue(playthrough)
        except WriteError:
            return "What was saved before that is safe. The answers since then are lost."
        return f"So the game is saved among the temporary files. {self.how_to_go_on(path)}"

    def _path(self, id: str) -> Path:
        return self.folder / f"autosave-{slug(id)}{SUFFIX}"

    def log(self, id: str) -> Path:
        return self.folder / f"{slug(id)}.log.jsonl"

    def how_to_go_on(self, save: Path) -> str:
        folder = f" --saves {as_typed(self.folder)}" if self.folder != saves_folder() else ""
        name = Path(save.name) if save.parent == self.folder else save
        return f"To go on:\n  gravelight play --load {as_typed(name)}{folder}"
