"""`gravelight completion`."""

from importlib.resources import files

import click
from click.shell_completion import FishComplete

from gravelight.cli.options import examples


@click.command(
    epilog=examples(
        "completion bash >> ~/.bashrc",
        "completion zsh >> ~/.zshrc",
        "completion fish > ~/.config/fish/completions/gravelight.fish",
    )
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that lets Tab complete commands, adventures and saves."""
    if shell == "fish":
        main = context.find_root().command
        script = FishComplete(main, {}, "gravelight", "_GRAVELIGHT_COMPLETE").source()
    else:  # Click's own quote no names in bash, and need a zsh that is already set up
        script = files("gravelight.cli").joinpath(f"completion.{shell}").read_text("utf-8")
    click.echo(script.encode())  # as bytes, which Windows does not give its own line ends
