"""What a screen may ask of the app, which knows the screens and so cannot be imported by them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gravelight.tui.app_files import FilesApp

if TYPE_CHECKING:
    from gravelight.play.drafts import Draft
    from gravelight.play.playthrough import Playthrough
    from gravelight.storage.characters import Character
    from gravelight.story.adventure import Adventure


class BaseApp(FilesApp):
    seed: int | None  # for the games and characters that are begun in it
    is_whole_game = True  # and not a page that was published with its own adventures

    def choose_party(self, adventure: Adventure) -> None:
        raise NotImplementedError

    def new_case(self, *, sealed: bool = False) -> None:
        """Ask who goes, and then which case."""
        raise NotImplementedError

    def play(self, playthrough: Playthrough) -> None:
        """Show the game, in place of every screen that is open."""
        raise NotImplementedError

    def autosave(self, playthrough: Playthrough) -> None:
        """Save the game, and tell the player if that fails."""
        raise NotImplementedError

    def resume_draft(self, path: Path) -> None:
        raise NotImplementedError

    def see_through(
        self, draft: Draft, then: Callable[[list[Character]], object], news: str = ""
    ) -> None:
        """Ask what is left to ask, and keep the result. `then` gets those new on the roster."""
        raise NotImplementedError

    def between_cases(
        self, party: Sequence[Character], then: Callable[[], object], news: str = ""
    ) -> None:
        raise NotImplementedError

    def action_library(self) -> None:
        raise NotImplementedError

    def action_roster(self) -> None:
        raise NotImplementedError

    def action_case_files(self) -> None:
        raise NotImplementedError

    def action_load(self) -> None:
        raise NotImplementedError

    def action_settings(self) -> None:
        raise NotImplementedError

    def action_folders(self) -> None:
        raise NotImplementedError
