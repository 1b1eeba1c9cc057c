from gravelight.core.prompts import LazyPrompt, Option


def test_options_are_worked_out_once_and_only_when_read():
    calls = []

    def options():
        calls.append(True)
        return Option("run", "Run"), Option("hide", "Hide", locked="Nowhere to")

    prompt = LazyPrompt("What now?", options, lambda: "run")
    assert (prompt.text, prompt.advise(), calls) == ("What now?", "run", [])
    assert prompt.ids == {"run"}
    assert prompt.accept("ru").value == "run"
    assert (len(prompt.all_options), calls) == (2, [True])
