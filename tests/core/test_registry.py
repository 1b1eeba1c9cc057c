import sys

from gravelight.core.registry import Registry


def test_a_name_is_imported_only_when_it_is_looked_up(tmp_path, monkeypatch):
    (tmp_path / "toolshed.py").write_text("class Spade: ...")
    monkeypatch.syspath_prepend(tmp_path)
    tools = Registry({"spade": int, "rake": float}, Registry({"spade": "toolshed:Spade"}))
    assert ("spade" in tools, "hoe" in tools, list(tools)) == (True, False, ["spade", "rake"])
    assert tools["rake"] is float
    assert "toolshed" not in sys.modules
    assert tools["spade"] is sys.modules.pop("toolshed").Spade
