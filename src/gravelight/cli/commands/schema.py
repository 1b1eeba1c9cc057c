"""`gravelight schema`."""

import click


def _installed(context: click.Context, parameter: click.Parameter, name: str) -> str:
    from gravelight.engine.registry import find_system

    try:
        find_system(name)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return name


system_option = click.option(
    "--system", default="chill", show_default=True, callback=_installed, help="The rule system."
)


@click.command()
@system_option
def schema(system: str) -> None:
    """Print a JSON Schema of adventure files, for an editor to complete and explain keys with."""
    from gravelight.authoring.schema.builder import schema_text

    click.echo(schema_text(system), nl=False)
