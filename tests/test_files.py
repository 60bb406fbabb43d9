import os

import pytest

from tests.mishaps import contents, full_disk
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
        ('```json\n{"a": 1}\n```', "text before the JSON"),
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


def test_files_that_belong_together_are_all_written_or_none(tmp_path):
    first = files.write(tmp_path / "first", "old")
    with full_disk(room=10), pytest.raises(FileError, match="second: cannot be written"):
        files.write_all({first: "new", tmp_path / "second": "far too long"}, overwrite=True)
    assert contents(tmp_path) == {"first": b"old"}


def test_a_file_that_appears_in_the_meantime_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "a").write_text("theirs"))
    with pytest.raises(FileError, match="already exists"):
        files.write(tmp_path / "a", "ours")
    assert contents(tmp_path) == {"a": b"theirs"}


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")
def test_replacing_keeps_links_and_permissions_and_spares_what_is_no_plain_file(tmp_path):
    real, link, pipe = files.write(tmp_path / "real", "old"), tmp_path / "link", tmp_path / "pipe"
    real.chmod(0o600)
    link.symlink_to(real)
    files.write(link, "new", overwrite=True)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
    real.chmod(0o400)
    os.mkfifo(pipe)
    for path, cause in ((real, "read-only"), (pipe, "not an ordinary file"), (tmp_path, "folder")):
        with pytest.raises(FileError, match=cause):
            files.write(path, "newer", overwrite=True)
