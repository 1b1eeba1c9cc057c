"""`gravelight roster`."""

from pathlib import Path

import click

from gravelight.cli import completing
from gravelight.cli.options import SEED, examples, open_saves, plain_option, saves_option
from gravelight.core.errors import GravelightError

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.group(
    invoke_without_command=True, epilog=examples("roster", "roster sheet ada-finch", "roster train")
)
@saves_option
@click.pass_context
def roster(context: click.Context, saves: Path | None) -> None:
    """List your characters, and the memorial."""
    context.find_root().obj = saves or context.find_root().obj
    if context.invoked_subcommand:
        return
    contents = open_saves(saves).roster.read()
    width = max(map(len, contents.living), default=0)
    for id, character in contents.living.items():
        sheet = character.sheet
        click.echo(f"{id:{width}}  {' · '.join(filter(None, (sheet.name, sheet.summary)))}")
    if not contents.living:
        click.echo("No one is on the roster. Use 'gravelight create', or bank an ending.")
    if contents.memorial:
        click.echo("\nIn memoriam")
    for grave in contents.memorial:
        click.echo(f"  {grave.character.member.name}. {grave.epitaph}")


@roster.command(epilog=examples("roster sheet ada-finch", "roster sheet ada.character.toml"))
@click.argument("who", shell_complete=completing.characters)
@saves_option
def sheet(who: str, saves: Path | None) -> None:
    """Print the sheet of WHO: an id, a name, or a character file."""
    from gravelight.cli.parties import warned_of
    from gravelight.storage.characters import Character, is_a_file

    if is_a_file(who):
        character = warned_of(Character.read(Path(who)))
    else:
        character = open_saves(saves).roster.read().find(who, or_dead=True)
    click.echo(character.text, nl=False)


@roster.command(epilog=examples("roster export ada-finch", "roster export ada-finch -o ada.txt"))
@click.argument("who", shell_complete=completing.characters)
@click.option("-o", "--output", type=_FILE, metavar="FILE", help="Default: ID.character.toml.")
@saves_option
def export(who: str, output: Path | None, saves: Path | None) -> None:
    """Write WHO as a character file to share; or as text, if FILE ends in .txt."""
    from gravelight.core.safe_text import slug
    from gravelight.storage.characters import SUFFIX

    character = open_saves(saves).roster.read().find(who, or_dead=True)
    character.write(path := output or Path(slug(character.member.id) + SUFFIX))
    click.echo(f"Wrote {path}")


@roster.command(epilog=examples("roster add ada.character.toml"))
@click.argument("file", type=_FILE)
@saves_option
def add(file: Path, saves: Path | None) -> None:
    """Put the character in FILE on the roster."""
    from gravelight.cli.parties import warned_of
    from gravelight.storage.characters import Character

    member = open_saves(saves).roster.enlist(warned_of(Character.read(file))).member
    click.echo(f"{member.name} is on the roster, as {member.id}")


@roster.command(epilog=examples("roster pronouns ada-finch she"))
@click.argument("who", shell_complete=completing.characters)
@click.argument("pronouns")
@saves_option
def pronouns(who: str, pronouns: str, saves: Path | None) -> None:
    """Set WHO's PRONOUNS: she, he, they, it, or five forms such as xe/xem/xyr/xyrs/xemself."""
    character = open_saves(saves).roster.set_pronouns(who, pronouns)
    click.echo(f"{character.member.name} · {character.sheet.summary}")


@roster.command(epilog=examples("roster ties ada-finch --loss 'Ellen, a sister' --fear fire"))
@click.argument("who", shell_complete=completing.characters)
@click.option("--loss", metavar="WHOM", help="Whom they have lost.")
@click.option("--fear", metavar="WHAT", help="What they dread.")
@click.option("--bond", metavar="WHOM", help="Who waits for them at home.")
@saves_option
def ties(who: str, saves: Path | None, **asked: str | None) -> None:
    """Give WHO a loss, a fear or a bond, for new cases to use. An empty one takes it away."""
    from gravelight.cases.ties import give_ties, ties_of

    changes = {kind: words for kind, words in asked.items() if words is not None}
    for kind, words in ties_of(give_ties(open_saves(saves).roster, who, changes)).items():
        click.echo(f"{kind.capitalize()}: {words or 'none'}")


@roster.command(epilog=examples("roster cases"))
@saves_option
def cases(saves: Path | None) -> None:
    """Print the file of each case that was written for the roster."""
    from gravelight.core.narration import sheet_lines
    from gravelight.core.safe_text import printable

    files = open_saves(saves).roster.read().cases
    pages = ("\n".join(map(printable, sheet_lines(each.sheet))) for each in files)
    click.echo("\n\n".join(pages) or "There are no case files yet.")


@roster.command(epilog=examples("roster retire ada-finch"))
@click.argument("who", shell_complete=completing.characters)
@saves_option
def retire(who: str, saves: Path | None) -> None:
    """Take WHO off the roster, and keep them in a file."""
    click.echo(f"Retired to {open_saves(saves).roster.retire(who)}")


@roster.command(epilog=examples("roster train", "roster train ada-finch --plain"))
@click.argument("who", nargs=-1, shell_complete=completing.characters)
@click.option("--seed", type=SEED, metavar="N", help="Fix the dice.")
@plain_option
@saves_option
def train(who: tuple[str, ...], seed: int | None, plain: bool, saves: Path | None) -> None:
    """Rest and train between cases. Default: everyone."""
    from gravelight.cli.wizards import ask_until_done
    from gravelight.engine.wizard import dice_apart
    from gravelight.play.drafts import Draft

    folder = open_saves(saves)
    contents = folder.roster.read()
    party = list({e.member.id: e for e in map(contents.find, who or contents.living)}.values())
    if not party:
        raise GravelightError("no one is on the roster")
    if not all(each.plays_by(party[0].system) for each in party):
        raise click.UsageError("name characters of one rule system at a time")
    draft = Draft.between_cases(folder.folder, party, dice_apart(seed))
    if ask_until_done(draft, folder, plain):
        draft.finish(folder.roster)
