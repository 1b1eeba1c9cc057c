import pytest

from gravelight.core.errors import FileRefused
from gravelight.storage.settings import Settings, SettingsFile


def test_a_change_keeps_what_another_window_changed(tmp_path):
    one, other = SettingsFile(tmp_path), SettingsFile(tmp_path)
    assert one.read() == Settings()
    one.change(theme="light")
    other.change(folders=("a", "b"))
    assert one.read() == Settings(theme="light", folders=("a", "b"))
    assert one.path.read_text().startswith("format = 1\n")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", ":1:1: .*needs the line 'format = 1'"),
        ("format = 2", "from a newer Gravelight"),
        ("format = 1\ntheme = ", ":2:"),
        ("format = 1\ntheme = []", ":2:9: .*one of: horror, light, high-contrast"),
        ("format = 1\nmotoin = true", ":2:1: .*no setting 'motoin'.*motion"),
        ("format = 1\nascii = 1", "'ascii' must be true or false"),
        ("format = 1\nfolders = [1]", "'folders' must be a list"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(tmp_path, text, fault):
    file = SettingsFile(tmp_path)
    file.path.write_text(text)
    with pytest.raises(FileRefused, match=fault):
        file.change(theme="light")
    assert file.path.read_text() == text
