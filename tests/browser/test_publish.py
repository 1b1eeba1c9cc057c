"""`gravelight publish`, with packages of the tests' own. tests/chromium/ plays the real thing."""

import os
import sys
import tarfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from gravelight.browser.publishing import contents, npm
from gravelight.browser.publishing.pins import WHEELS, Pin
from gravelight.browser.publishing.stories import Story, files_of
from gravelight.browser.publishing.wheels import wheels
from gravelight.core.errors import GravelightError

SOUND = '[nodes.start]\ntext = "Dust."\nending = "other"\n'
NPM_THAT_FAILS = (
    "import sys; sys.exit('npm error ECONNREFUSED http://ada:secret@127.0.0.1/pyodide')"
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache, and a pip that looks only in the test's folder."""
    for name in [each for each in os.environ if each.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("GRAVELIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def mock_npm(tmp_path):
    def install(code):
        (tmp_path / "npm").write_text(f"#!{sys.executable}\n{code}")
        (tmp_path / "npm").chmod(0o700)

    return install


@pytest.fixture
def npm_has(mock_npm, tmp_path):
    def offer(content):
        with tarfile.open(tmp_path / "offered", "w:gz") as archive:
            (entry := tarfile.TarInfo("package/lib/lamp.js")).size = len(content)
            archive.addfile(entry, BytesIO(content))
        mock_npm(f"import shutil; shutil.copy({str(tmp_path / 'offered')!r}, 'lamp-1.0.tgz')")

    return offer


def pin_of(content):
    return Pin("lamp", "1.0", [sha256(content).hexdigest()])


def lamp(progress=print):
    return npm.package("lamp", {"lib/lamp.js": pin_of(b"lit")}, progress)


def test_a_package_is_fetched_once_and_again_if_its_copy_is_damaged(npm_has, cache):
    npm_has(b"lit")
    told = []
    assert lamp(told.append) == lamp(told.append) == {"lib/lamp.js": b"lit"}
    assert told == ["Fetching lamp 1.0…"]
    [copy] = cache.iterdir()
    copy.write_bytes(b"out")
    assert lamp(told.append) == {"lib/lamp.js": b"lit"}
    assert len(told) == 2


def test_a_package_with_the_wrong_hash_is_refused_and_not_kept(npm_has, cache):
    npm_has(b"out")
    with pytest.raises(GravelightError, match=r"lamp 1\.0 does not have its pinned hash"):
        lamp()
    assert not any(cache.iterdir())


def test_a_wheel_is_fetched_by_the_users_pip_settings_and_must_have_its_hash(tmp_path, cache):
    with ZipFile(path := tmp_path / "lamp-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            "lamp-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: lamp\nVersion: 1.0"
        )
        wheel.writestr("lamp-1.0.dist-info/WHEEL", "Wheel-Version: 1.0")
        wheel.writestr("lamp-1.0.dist-info/licenses/LICENSE", "Light it freely.")
    with pytest.raises(GravelightError, match=r"lamp 1\.0 does not have its pinned hash"):
        wheels([pin_of(b"another")], print)
    assert not any(cache.iterdir())
    [fetched] = wheels([pin_of(path.read_bytes())], print)
    assert contents.licence_of(fetched) == "Light it freely."


def test_a_failed_fetch_says_why_without_a_password_and_leaves_the_old_edition(
    gravelight, write_story, mock_npm, tmp_path
):
    mock_npm(NPM_THAT_FAILS)
    (tmp_path / "tiny.html").write_text(old := '<meta name="generator" content="Gravelight">')
    done = gravelight("publish", write_story(SOUND))
    assert done.exit_code == 1
    assert done.output.splitlines()[-3:] == [
        "npm cannot fetch pyodide:",
        "  npm error ECONNREFUSED http://127.0.0.1/pyodide",
        "Check the network, and the registry and proxy in your npm settings.",
    ]
    assert (tmp_path / "tiny.html").read_text() == old


def test_a_failure_of_pip_says_why_and_writes_nothing(gravelight, write_story, tmp_path):
    done = gravelight("publish", write_story(SOUND))  # with no npm, it first needs Deno's wheel
    assert done.exit_code == 1
    assert "pip cannot fetch the runtime:" in done.output
    assert "No matching distribution found for deno" in done.output
    assert not any(tmp_path.glob("*.html"))


def test_a_cache_that_cannot_be_made_is_named(gravelight, write_story, cache):
    cache.touch()
    done = gravelight("publish", write_story(SOUND))
    assert (done.exit_code, f"cannot use the cache at {cache}" in done.output) == (1, True)


def test_an_adventure_with_an_error_is_not_published(gravelight, write_story, cache):
    done = gravelight("publish", write_story('[nodes.start]\ntext = "Dust."\ngoto = "nowhere"'))
    assert done.exit_code == 1
    assert "adventure.toml:8" in done.output
    assert "Nothing was published" in done.output
    assert not cache.exists()


def test_a_file_that_is_not_a_page_is_not_written_over(gravelight, write_story):
    done = gravelight("publish", story := write_story(SOUND), "-o", story)
    assert (done.exit_code, "add --force" in done.output) == (1, True)
    assert "Dust." in story.read_text()


def test_only_the_files_that_an_adventure_loads_are_taken(write_story, tmp_path):
    story = write_story('include = ["rooms/*.toml"]')
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/hall.toml").write_text(SOUND)
    (tmp_path / "notes.toml").write_text("culprit = 'the vicar'")
    assert Story.read(story).texts.keys() == {"adventure.toml", "rooms/hall.toml"}
    with pytest.raises(GravelightError, match="two of these adventures have the id 'tiny'"):
        files_of([Story.read(story)] * 2)


def test_a_page_of_one_adventure_leaves_out_the_case_data_and_the_other_rule_systems():
    def folders(played):
        return {
            Path(path).parent.as_posix().removeprefix("/app/gravelight/")
            for path in contents.program(played)
        }

    only_in_the_whole = {"cases/data", "cases/data/plots", "cases/data/settings", "systems/harn"}
    assert only_in_the_whole <= folders(None)
    assert not only_in_the_whole & folders({"chill"})
    assert "systems/harn" in folders({"harn"})


def test_the_page_has_the_versions_that_are_tested():
    lines = (Path(__file__).parents[2] / "constraints.txt").read_text().splitlines()
    tested = {line.lower().replace("-", "_") for line in lines}
    assert {f"{pin.name}=={pin.version}" for pin in WHEELS} <= tested
