import os

import pytest

from undercroft import files, limits
from undercroft.errors import FileError, LimitError

TEXT = '{"title":\n"Æthel’s café"}'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    assert files.decode(TEXT.replace("\n", ending).encode(encoding), "f") == TEXT


def test_nesting_is_refused_just_past_the_limit():
    def nested(depth):
        return "[" * depth + "]" * depth

    assert files.parse_json(nested(limits.NESTING), "f")
    for depth in (limits.NESTING + 1, 200_000):
        with pytest.raises(LimitError, match="64"):
            files.parse_json(nested(depth), "f")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": [1,', "cut off"),
        ('{"a": 1 "b": 2}', "line 1, column 9"),
        ("[NaN]", "number"),
        ("hello", "not a JSON"),
    ],
)
def test_broken_json_is_explained(text, cause):
    with pytest.raises(FileError, match=cause):
        files.parse_json(text, "f")


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = files.write(tmp_path / "a.txt", "old")
    with pytest.raises(FileError, match="--force"):
        files.write(path, "new")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space left"):
        files.write(path, "new", overwrite=True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.txt", "old")]
