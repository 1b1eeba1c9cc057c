"""`gravelight graph`."""

import click

from gravelight.cli.options import adventure_argument, examples


@click.command(epilog=examples("graph warwick-house", "graph my-story --format dot > my-story.dot"))
@adventure_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(["outline", "dot", "mermaid"], case_sensitive=False),
    default="outline",
    show_default=True,
    help="Text to read here, or a diagram for Graphviz or Mermaid to draw.",
)
def graph(adventure: str, form: str) -> None:
    """Print the map of ADVENTURE: where each choice leads, and its checks, fights and endings."""
    from gravelight.authoring.graph.builder import build_map
    from gravelight.authoring.graph.diagrams import dot, mermaid
    from gravelight.authoring.graph.outline import outline
    from gravelight.storage.library import load_adventure

    draw = {"outline": outline, "dot": dot, "mermaid": mermaid}[form]
    click.echo("\n".join(draw(build_map(load_adventure(adventure)))))
