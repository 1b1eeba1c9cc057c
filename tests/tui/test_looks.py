"""Themes, NO_COLOR, ASCII and the settings."""

import asyncio
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.settings import STILL, THEMES, SettingsFile
from gravelight.tui import app_settings
from gravelight.tui.app import GravelightApp
from gravelight.tui.capture import screen_at_rest
from gravelight.tui.filters import Ascii
from gravelight.tui.themes import INKS
from tests.tui.test_screens import PARTY, VESTRY

LEAST_CONTRAST = {"horror": 4.5, "light": 4.5, "high-contrast": 7}  # WCAG's AA and AAA
# Through the story and its panels, a fight and an ending, to the library, a party and the roster.
TOUR = "1 t escape c escape j escape m escape ? escape s escape f9 escape ctrl+p escape 2 x q"
TOUR += " f escape 2 escape r n"


def contrast(*colours):
    def luminance(colour):
        linear = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in colour.get_truecolor().normalized
        )
        return sum(w * part for w, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def segments(player, *, in_front=False):
    """With `in_front`, not the dimmed screen behind a panel."""
    screen = player.app.screen
    strips = screen._compositor.render_strips()
    for box in screen.query(".panel") if in_front else ():
        x, y, width, height = box.region
        strips = [*(strip.crop(x, x + width) for strip in strips[y : y + height]), strips[-1]]
    return [segment for strip in strips for segment in strip if segment.style]


def style_of(player, words):
    return next(each.style for each in segments(player) if words in each.text)


@pytest.fixture
def game(start):
    return Playthrough.begin(start(VESTRY, PARTY, dice=[50]))


@pytest.fixture
def tour(at_the_app, game):
    def run(look, **settings):
        async def script(player):
            for key in TOUR.split():
                await player.press(key)
                look(player)

        at_the_app(script, game, settings=replace(STILL, **settings))

    return run


def test_the_measure_of_contrast():
    black, grey, white = map(Color.parse, ("#000000", "#767676", "#ffffff"))
    assert (round(contrast(black, white)), round(contrast(grey, white), 2)) == (21, 4.54)


@pytest.mark.parametrize("theme", THEMES)
def test_every_ink_can_be_read_on_every_ground(theme):
    inks = {name: Color.parse(ink) for name, ink in INKS[theme]._asdict().items()}
    for ink in ("prose", "quiet", "key", "bad", "good", "ink"):
        for ground in ("page", "surface", "panel", "cursor"):
            assert contrast(inks[ink], inks[ground]) >= LEAST_CONTRAST[theme], (ink, ground)
    assert contrast(inks["faint"], inks["page"]) >= 3


@pytest.mark.parametrize("theme", THEMES[1:])
def test_every_word_on_the_screen_can_be_read(tour, theme):
    def look(player):
        for text, style, _ in segments(player, in_front=True):
            if any(map(str.isalnum, text)):
                assert contrast(style.color, style.bgcolor) >= LEAST_CONTRAST[theme], text

    tour(look, theme=theme)


def test_a_theme_changes_what_is_already_drawn_and_is_remembered(at_the_app, game):
    def colours(player):
        style = style_of(player, "cellar door")
        return style.color.triplet.hex, style.bgcolor.triplet.hex

    async def change(player):
        for theme in ("light", "high-contrast", "horror", "light"):
            await player.press("f9", "enter", "escape")
            assert colours(player) == (INKS[theme].prose, INKS[theme].page)

    async def come_back(player):
        assert colours(player) == (INKS["light"].prose, INKS["light"].page)

    at_the_app(change, game)
    at_the_app(come_back, game, settings=None)


def test_no_color_leaves_no_colour_and_the_cursor_in_reverse(tour, at_the_app, game, monkeypatch):
    def look(player):
        for text, style, _ in segments(player):
            assert all(not each or each.is_default for each in (style.color, style.bgcolor)), text

    async def script(player):
        assert style_of(player, "Search").reverse
        assert not style_of(player, "Go down").reverse

    monkeypatch.setenv("NO_COLOR", "1")
    at_the_app(script, game.copy())
    tour(look, theme="light")


def without_its_one_accent(screen):
    """A letter keeps its accent where the terminal's encoding has it."""
    return screen.replace("HârnMaster", "")


def test_ascii_on_every_screen(tour):
    def look(player):
        assert without_its_one_accent(player.screen).isascii(), player.screen

    tour(look, ascii=True)


def test_ascii_is_turned_on_and_off_at_once(at_the_app, game):
    async def script(player):
        before = player.screen
        await player.press("f9", "2", "escape")
        assert player.screen.isascii()
        await player.press("f9", "2", "escape")
        assert player.screen == before
        assert not before.isascii()

    at_the_app(script, game)


def test_a_terminal_that_needs_ascii_gets_it(at_the_app, monkeypatch):
    async def script(player):
        assert without_its_one_accent(player.screen).isascii()
        assert "HârnMaster" in player.screen
        assert "G  R  A  V  E" in player.screen

    monkeypatch.setattr(app_settings, "terminal_encoding", lambda: "latin-1")
    at_the_app(script)


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("utf-8", '"Zoë" > Dvořák 幽'),
        ("latin-1", '"Zoë" > Dvorák ??'),
        ("ascii", '"Zoe" > Dvorak ??'),
    ],
)
def test_accents_stay_where_they_can(encoding, shown):
    written = "“Zoë” → Dvořák 幽"
    assert Ascii(encoding).apply([Segment(written)], None) == [Segment(shown)]
    assert cell_len(shown) == cell_len(written)


def test_each_switch_is_remembered(at_the_app, saves_folder):
    async def script(player):
        await player.press("s", "2", "3", "4", "5")

    at_the_app(script, settings=None)
    kept = SettingsFile(saves_folder).read()
    assert (kept.ascii, kept.motion, kept.real_dice, kept.guide_seen) == (True, False, True, True)


def test_damaged_settings_are_replaced_only_when_the_player_says(at_the_app, saves_folder):
    file, damaged = SettingsFile(saves_folder), 'format = 1\ntheme = "pink"\n'
    saves_folder.mkdir()
    file.path.write_text(damaged)

    async def script(player):
        assert "The settings cannot be read" in player.screen
        await player.press("s", "1", "7", "n")
        assert (player.app.theme, file.path.read_text()) == ("light", damaged)
        await player.press("7", "y")
        assert file.read().theme == "light"
        assert "Replace the" not in player.screen

    at_the_app(script, settings=None)


def test_only_a_resumed_game_opens_on_its_leads(start, saves_folder):
    async def first_screen(**how):
        app = GravelightApp(Saves(saves_folder), played.copy(), settings=STILL, **how)
        async with app.run_test() as pilot:
            return await screen_at_rest(pilot)

    played = Playthrough.begin(start(VESTRY + '[leads.cat]\ntext = "Find the cat."'))
    played.answer("Search")
    assert "Find the cat" in asyncio.run(first_screen(resumed=True))
    assert "Find the cat" not in asyncio.run(first_screen())


def test_ascii_keeps_the_tables_bounds_true(at_the_app, game):
    async def script(player):
        await player.press("t")
        assert "<=15" in player.screen
        assert "<=135" in player.screen

    at_the_app(script, game, settings=replace(STILL, ascii=True))


def test_a_panels_text_box_shows_what_is_typed(at_the_app, game):
    async def script(player):
        await player.press("j", "slash", *"zq")
        assert "│ zq" in player.screen

    at_the_app(script, game)


def test_the_title_page_follows_the_height_of_the_terminal(at_the_app):
    async def script(player):
        short = player.screen
        await player.pilot.resize_terminal(80, 40)
        await player.settle()
        assert player.screen.index("| ~ |") < player.screen.index("dark room")
        await player.pilot.resize_terminal(80, 24)
        await player.settle()
        assert player.screen == short

    at_the_app(script)
