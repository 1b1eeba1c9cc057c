"""The story as it lies open: the page and the prompt, with the party and a fight beside them."""

from collections.abc import Callable, Iterable, Iterator

from rich.text import Text
from textual.events import Key
from textual.geometry import Region, Size

from gravelight.core.prompts import Option, Prompt
from gravelight.core.retelling.aliases import renamed_board, renamed_prompt
from gravelight.play.playthrough import Playthrough
from gravelight.tui import palette, sizes
from gravelight.tui.panes.board import BoardView
from gravelight.tui.panes.party import PartyColumn, PartyStrip
from gravelight.tui.panes.pieces import Pieces
from gravelight.tui.panes.reference import ReferenceView
from gravelight.tui.panes.story_page import OpenRolls, StoryPage
from gravelight.tui.widgets.canvas import Placing
from gravelight.tui.widgets.prompt_view import PromptView

_WIDEST, _SIDE = 132, 38
_WIDEST_WITH_TABLE, _SIDE_WITH_TABLE = 158, 62
_SMALL_BOARD = 31
_MOST_CHOICES_IN_A_CRAMPED_FIGHT = 7
_MOST_CHOICES_UNDER_A_ROUND = 4  # in the story view, so that the round fits above them
_LEAST_BESIDE_A_PAGE = 9  # lines that a long list leaves for the map


class StoryView(PromptView):
    hint = " (Esc frees the other keys)"
    page: StoryPage
    in_full = False  # the full view, and not the story view
    reading = False  # the page has the prompt's room too
    _lent = 0  # lines that the page can spare for a long list

    def __init__(
        self,
        playthrough: Playthrough,
        answer: Callable[[Option | str], object],
        open_rolls: OpenRolls,
    ) -> None:
        super().__init__(StoryPage(playthrough.game.system, open_rolls), answer)
        self.playthrough = playthrough
        self.board, self.reference = BoardView(), ReferenceView()
        self.strip, self.column = PartyStrip(), PartyColumn()
        self._way_back = Pieces()
        self.when_read: Callable[[], object] = lambda: None  # called as the prompt comes back

    def show(self, prompt: Prompt | None = None, *, in_full: bool) -> None:
        """Show the game, and ask its prompt or else the one that is given."""
        playthrough, game = self.playthrough, self.playthrough.game
        prompt = prompt or game.prompt
        assert prompt
        board, statuses = game.board(), game.statuses()
        if not in_full:
            prompt, board = renamed_prompt(prompt, board), renamed_board(board)
        self.in_full = in_full
        self.page.show_game(playthrough, in_full=in_full)
        self.board.show(board, plainly=not in_full)
        for party in (self.strip, self.column):
            party.show(statuses, game.readouts(), numbered=board is not None)
        self.ask(prompt, in_brief=not in_full)

    def begin_asking(self) -> None:
        """In the story view, keep the prompt back until all that led to it has been shown."""
        self.reading, (width, height) = False, self.app.size
        has_room = bool(self.size) and width >= sizes.NARROWEST and height >= sizes.SHORTEST
        self._lent = 0
        if holds_back := has_room and not self.in_full:
            self._make_room_for_the_list()
        self.read_on(holds_back and self.page.has_more)

    def _make_room_for_the_list(self) -> None:
        """Lend the list the lines that the page can spare. A long page is read first."""
        self._lent = 0
        size = self._page_above_the_prompt()
        self.page.fit(*size)
        most, spare = max(0, size.height - _LEAST_BESIDE_A_PAGE), self.page.spare_lines
        self._lent = most if spare < 0 else min(most, spare)
        self.page.fit(*self._page_above_the_prompt())

    def _page_above_the_prompt(self) -> Size:
        was_reading, self.reading = self.reading, False
        size = dict(self.place(self.size.region))[self.page].size
        self.reading = was_reading
        return size

    def turn(self, pages: int) -> None:
        """Turn the page. In a fight on a small screen, reading on gives the page all the room."""
        page = self.page
        if pages > 0 and self.reading and page.can_end_in(self._page_above_the_prompt()):
            page.go_to_the_end()
            self.read_on(False)
        elif pages > 0 and not self.reading and self.is_cramped and self._can_widen:
            page.all_read = False
            self.read_on(True)
        else:
            page.turn(pages)

    @property
    def _can_widen(self) -> bool:
        """In the story view, also to show the whole of a round that came in pieces."""
        return self.page.has_more or (self.page.is_past_its_heading and not self.in_full)

    def read_on(self, reading: bool) -> None:
        if reading:
            words = "Space: read on, then back to the map" if self.in_full else "Space: go on"
            self._way_back.set([Text.assemble((words, palette.READ_ON))])
        else:
            self.when_read()
        self.reading = reading
        self.line.visible = not reading
        self.take_focus()
        self.redraw()

    def on_resize(self) -> None:
        if self.in_full:
            if self.reading and not self.is_cramped:
                self.read_on(False)
        elif self.prompt and not self.page.all_read:
            self.begin_asking()
        elif self.prompt:
            self._make_room_for_the_list()
            self.redraw()

    def press(self, event: Key) -> bool:
        """Act on a key, but let none choose what is out of sight. Enter reads on."""
        if self.reading and event.key == "enter" and not self.in_full:
            self.app.simulate_key("pagedown")
        is_unseen = self.reading and (event.key == "enter" or not self.in_full)
        return not is_unseen and super().press(event)

    @property
    def is_cramped(self) -> bool:
        width, height = self.app.size
        return bool(self.board.board) and width < sizes.WIDE and height < sizes.TALL

    def most_choices(self) -> int:
        height = self.app.size.height
        if self.board.board and height < sizes.TALL:
            if self.in_full:
                return _MOST_CHOICES_IN_A_CRAMPED_FIGHT
            return _MOST_CHOICES_UNDER_A_ROUND + self._lent
        return height * 40 // 100 + self._lent

    def place(self, area: Region) -> Iterable[Placing]:
        width, height = self.app.size
        if width < sizes.WIDE:
            return self._narrow(area)
        has_table = width >= sizes.VAST and height >= sizes.TOWERING
        widest, side = (_WIDEST_WITH_TABLE, _SIDE_WITH_TABLE) if has_table else (_WIDEST, _SIDE)
        spread = Region(max(0, area.width - widest) // 2, 0, min(widest, area.width), area.height)
        main, beside = spread.split_vertical(-side)
        return *super().place(main), *self._side(beside.shrink((1, 1, 0, 2)), has_table)

    def place_prompt(self, area: Region) -> tuple[list[Placing], Region]:
        if not self.reading:
            return super().place_prompt(area)
        above, last = area.split_horizontal(-1)
        return [(self._way_back, last.shrink((0, 1, 0, 1)))], above

    def _narrow(self, area: Region) -> Iterator[Placing]:
        prompt, area = self.place_prompt(area)
        yield from prompt
        top, strip = area.split_horizontal(
            max(0, area.height - self.strip.height_for(area.width - 2))
        )
        yield self.strip, strip.shrink((0, 1, 0, 1))
        if self.board.board and not self.reading:
            top, board = top.split_vertical(max(0, top.width - _SMALL_BOARD))
            yield self.board, board.shrink((0, 0, 0, 1))
        yield self.page, top

    def _side(self, area: Region, has_table: bool) -> Iterator[Placing]:
        if self.board.board:
            height = min(self.board.height_for(area.width), area.height * 55 // 100)
            board, area = area.split_horizontal(height)
            yield self.board, board
            area = area.shrink((1, 0, 0, 0))
        elif has_table:
            self.reference.show(self.playthrough.game.system.reference(self.playthrough.last_check))
            height = min(self.reference.height_for(area.width) + 1, area.height // 2 + 4)
            area, table = area.split_horizontal(-height)
            yield self.reference, table
        yield self.column, area
