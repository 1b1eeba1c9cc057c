"""`gravelight play`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gravelight.cli import completing, streams
from gravelight.cli.options import SEED, examples, open_saves, saves_option
from gravelight.cli.start_options import start_from, start_options

if TYPE_CHECKING:
    from gravelight.play.saves import Saves


@click.command(
    epilog=examples(
        "play warwick-house",
        "play low-water --party create --ironman",
        "play --load autosave --plain",
        "play my-story --watch",
        "play my-story --at crypt --set knocks=2 --give axe",
    )
)
@click.argument("adventure", required=False, shell_complete=completing.adventures)
@click.option(
    "--load",
    metavar="SAVE",
    shell_complete=completing.saves,
    help="Go on from a save: its file, or its name.",
)
@click.option("--party", metavar="A,B", help="Ids, character files, or 'create'.")
@click.option(
    "--fresh", is_flag=True, help="Take ready-made characters as printed, not from the roster."
)
@click.option("--seed", type=SEED, metavar="N", help="Fix the dice.")
@click.option("--real-dice", is_flag=True, help="Roll your own dice, and type them in.")
@click.option("--ironman", is_flag=True, help="Play with one save, and no undo.")
@click.option("--sealed", is_flag=True, help="Play a mystery as free play: you narrate.")
@click.option("--plain", is_flag=True, help="Play line by line on standard input and output.")
@click.option("--watch", is_flag=True, help="For authors: reload and replay on every edit.")
@start_options
@saves_option
def play(
    adventure: str | None,
    load: str | None,
    party: str | None,
    fresh: bool,
    seed: int | None,
    real_dice: bool,
    ironman: bool,
    sealed: bool,
    plain: bool,
    watch: bool,
    saves: Path | None,
    **start_flags: Any,
) -> None:
    """Play ADVENTURE: a file, a folder, a zip, or a bundled adventure's id.

    With --plain and no ADVENTURE, opens the library.
    """
    streams.require_open()
    mid_story = any(start_flags.values())
    if mid_story and (load or ironman or not adventure):
        message = "to start in mid-story, name an ADVENTURE, without --load or --ironman"
        raise click.UsageError(message)
    if sealed and (load or watch or mid_story or not adventure):
        raise click.UsageError(
            "--sealed is for an ADVENTURE from its start, without --load or --watch"
        )
    if not (adventure or load):
        if not plain or party or fresh or seed is not None or real_dice or ironman or watch:
            raise click.UsageError("name an ADVENTURE, or a save to --load")
        _open_the_library(open_saves(saves))
        return
    if load and (party or fresh or seed is not None or real_dice):
        raise click.UsageError("a save brings its own party and dice")
    if ironman and (load or watch):
        raise click.UsageError("--ironman is for a new game, so not with --load or --watch")
    if load and watch:
        raise click.UsageError("--watch replays a game from its start, so it cannot --load one")

    from gravelight.cli.parties import enlisted, party_from_option
    from gravelight.cli.wizards import ask_until_done, draft_of
    from gravelight.engine.game import Game
    from gravelight.engine.improvised import is_free
    from gravelight.engine.party import recruiting
    from gravelight.engine.wizard import dice_apart
    from gravelight.play.playthrough import Playthrough
    from gravelight.play.preview import Preview
    from gravelight.storage.library import load_adventure

    folder = open_saves(saves)
    story = load_adventure(adventure) if adventure else None
    if load:
        playthrough = folder.load(folder.find(load), story)
    else:
        assert story
        start, is_a_test = start_from(story, start_flags), watch or mid_story
        roster = None if is_a_test or fresh else folder.roster
        asked = party_from_option(story, party, roster)
        wizard = recruiting(story, asked, dice_apart(seed, typed=real_dice))
        draft = draft_of(story, asked, wizard, folder)
        if not ask_until_done(draft, folder, plain):
            return
        made = wizard.result if is_a_test else enlisted(story, asked, wizard.result, folder.roster)
        draft.discard()
        if sealed and is_free(story):
            from gravelight.cli.new_case import next_case  # with the checker, so it is slow

            story = next_case(folder.folder, story.header.system, made, seed)
        game = Game.start(story, made, seed=seed, real_dice=real_dice, start=start, sealed=sealed)
        on_roster = roster.read().available_for(story).values() if roster else ()
        playthrough = (Preview if watch else Playthrough).begin(game, on_roster, ironman=ironman)
    if plain:
        from gravelight.plain.author import PlainPreview
        from gravelight.plain.dialogue import Quit
        from gravelight.plain.game import PlainGame

        driver = (PlainPreview if watch else PlainGame)(playthrough, folder, sys.stdin, sys.stdout)
        with suppress(Quit):
            driver.play()
        if driver.to_the_library:
            _open_the_library(folder)
    else:
        from gravelight.tui.app import GravelightApp

        streams.require_terminal()
        GravelightApp(folder, playthrough, resumed=bool(load)).run()


def _open_the_library(saves: "Saves") -> None:
    from gravelight.plain.library import PlainLibrary

    PlainLibrary(saves, sys.stdin, sys.stdout).run()
