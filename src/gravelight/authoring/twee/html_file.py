"""Reads Twine 2's HTML: a published story, or an archive of several."""

from html.parser import HTMLParser

from gravelight.authoring.twee.passages import Note, Passage, Spot, Story, refusal

_CODE = {"script": ("Story JavaScript", "script"), "style": ("Story Stylesheet", "stylesheet")}


def read_html(text: str, file: str) -> list[Story]:
    reader = _Reader(file)
    try:
        reader.feed(text)
        reader.close()
    except (AssertionError, ValueError):  # how HTMLParser gives up
        raise refusal(file, reader.getpos()[0], "this HTML is damaged here", "syntax") from None
    if reader.story:
        message = "the file ends before </tw-storydata>; it seems to have been cut short"
        raise refusal(file, reader.getpos()[0], message, "unreadable-file")
    if not reader.stories:
        hint = "; export Twine 1's source code, and import that" if "tiddler=" in text else ""
        message = f"this page holds no Twine 2 story (no <tw-storydata>){hint}"
        raise refusal(file, 1, message, "unreadable-file")
    return reader.stories


class _Reader(HTMLParser):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self.stories: list[Story] = []
        self.story: Story | None = None
        self.start_id = ""
        self.element = ""  # the one whose text is being gathered
        self.heading: tuple[str, tuple[str, ...], int, int] = ("", (), 0, 0)
        self.text: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        line, written = self.getpos()[0], self.get_starttag_text() or ""
        text_line = line + written.count("\n")
        if self.element and tag != "tw-passagedata":
            self.text.append(written)  # a tag that should have been escaped
        elif tag == "tw-storydata":
            title, format = given.get("name", ""), given.get("format", "")
            self.story = Story(title, format, described_at=Spot(self.file, line))
            self.start_id = given.get("startnode", "")
            self.stories.append(self.story)
        elif self.story and tag == "tw-passagedata":
            self.finish()
            name = given.get("name", "").strip()
            if not name:
                raise refusal(self.file, line, "this passage has no name", "syntax")
            if given.get("pid") == self.start_id:
                self.story.start = name
            self.element = tag
            self.heading = name, tuple(given.get("tags", "").split()), line, text_line
        elif self.story and tag in _CODE:
            name, kind = _CODE[tag]
            self.element, self.heading = tag, (name, (kind,), line, text_line)

    def handle_data(self, data: str) -> None:
        if self.element:
            self.text.append(data)
        elif self.story and data.strip():
            spot = Spot(self.file, self.getpos()[0], data.strip())
            self.story.notes.append(Note(spot, "this text is in no passage"))

    def handle_endtag(self, tag: str) -> None:
        if tag in (self.element, "tw-storydata"):
            self.finish()
        elif self.element:
            self.text.append(f"</{tag}>")
        if tag == "tw-storydata":
            self.story = None

    def finish(self) -> None:
        if self.story and self.element:
            name, tags, line, text_line = self.heading
            text = "".join(self.text).rstrip()
            self.story.passages.append(Passage(name, tags, text, self.file, line, text_line))
        self.element, self.text = "", []
