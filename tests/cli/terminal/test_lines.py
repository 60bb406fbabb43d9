import io

from tests.conformance.players import adventure
from undercroft.cli import run


def test_an_endless_line_is_refused_and_the_game_is_kept(tmp_path, monkeypatch, capsys):
    file = adventure("realms").save(tmp_path / "crypt.json")
    flood = io.StringIO("x" * 1_000_000)
    monkeypatch.setattr("sys.stdin", flood)
    assert run(["play", str(file), "--json", "--save", "night"]) == 2
    before, error = capsys.readouterr()
    assert "100,000 characters" in error
    assert flood.tell() == 100_000
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert run(["play", "--resume", "night", "--json"]) == 0
    assert capsys.readouterr().out == before
