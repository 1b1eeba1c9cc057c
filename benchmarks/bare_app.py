"""The least that a Textual app can be: a line of text, which any key changes."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class BareApp(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("A dark room")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"Key {self.presses}")


if __name__ == "__main__":
    BareApp().run()
