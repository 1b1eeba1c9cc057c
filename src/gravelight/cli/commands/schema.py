"""`gravelight schema`."""

import click

from gravelight.cli.options import system_option


@click.command()
@system_option
def schema(system: str) -> None:
    """Print a JSON Schema of adventure files, for an editor to complete and explain keys with."""
    from gravelight.authoring.schema.builder import schema_text

    click.echo(schema_text(system), nl=False)
