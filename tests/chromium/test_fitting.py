from importlib.resources import files

import pytest

FIT = files("gravelight.browser").joinpath("fit.js").read_text("utf-8")
COLUMNS_AND_ROWS = """([width, height]) => {
  const line = document.body.appendChild(document.createElement("span"));
  line.style.font = `${fittingTypeSize("monospace", width, height)}px monospace`;
  line.textContent = "W".repeat(10);
  const box = line.getBoundingClientRect();
  return [Math.floor(width / box.width * 10), Math.floor(height / box.height)];
}"""


@pytest.mark.parametrize(
    ("window", "fewest", "most"),
    [((640, 720), (80, 24), 89), ((900, 400), (80, 24), 130), ((1366, 680), (110, 32), 140)],
)
def test_the_type_is_as_large_as_leaves_room_for_the_app(new_profile, window, fewest, most):
    tab = new_profile().new_page()
    tab.add_script_tag(content=FIT)
    columns, rows = tab.evaluate(COLUMNS_AND_ROWS, window)
    assert fewest[0] <= columns <= most
    assert rows >= fewest[1]
