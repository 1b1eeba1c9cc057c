import pytest

SOLO = ("--plain", "--party", "paul-wysocki", "--seed", "3")


def test_plain_mode(gravelight, door, snapshot):
    typed = "sing\n1\n69\n/table\n/journal\n/sheet\n/help\nforce\n101\n35\n"
    result = gravelight("play", door, *SOLO, "--real-dice", typed=typed)
    assert result.exit_code == 0
    assert result.stdout == snapshot


def test_plain_mode_resumes_a_fight_from_a_named_save(gravelight, door):
    whole = gravelight("play", door, *SOLO, typed="2\nf\n").stdout
    first = gravelight("play", door, *SOLO, typed="2\n/map\n/save the dog\n/quit\nf\n").stdout
    assert "> Paul › Auto" not in first
    assert "a  The wolf: goes for Paul" in first
    second = gravelight("play", "--load", "The Dog", "--plain", typed="f\n").stdout
    assert second.split("> Paul › Auto")[1] == whole.split("> Paul › Auto")[1]


def test_every_answer_is_autosaved_in_the_chosen_folder(gravelight, door, tmp_path):
    folder = tmp_path / "elsewhere"
    gravelight("play", door, *SOLO, "--saves", folder, typed="2\n")
    (autosave,) = folder.glob("*.save.toml")
    assert "Round 1" in gravelight("play", "--load", autosave, "--plain").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["play"], 2, "name an ADVENTURE"),
        (["play", "--load", "x", "--seed", "1"], 2, "a save brings its own"),
        (["play", "warwick-house"], 2, "needs a terminal"),
        ([], 2, "needs a terminal"),
        (["play", "nowhere", "--plain"], 1, "there is no adventure 'nowhere'"),
        (["play", "--load", "nothing", "--plain"], 1, "there is no save 'nothing'"),
        (
            ["play", "warwick-house", "--plain", "--party", "paul"],
            1,
            "there is no character 'paul'; did you mean 'paul-wysocki'?",
        ),
        (["run", "missing.flow.toml"], 1, "missing.flow.toml:1:1: error unreadable-file: cannot"),
    ],
)
def test_refusals(gravelight, arguments, status, message):
    result = gravelight(*arguments)
    assert result.exit_code == status
    assert message in result.stderr
