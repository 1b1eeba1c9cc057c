"""`gravelight lsp`."""

import click

from gravelight.cli.options import examples


@click.command(epilog=examples("lsp"))
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def lsp() -> None:
    """Run the language server, for an editor to check, complete and rename with.

    The editor starts it, and talks to it on standard input and output.
    """
    from gravelight.authoring.lsp.server import serve

    serve()
