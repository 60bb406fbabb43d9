import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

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


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.text(st.characters(codec="utf-8", min_codepoint=9, exclude_characters="\r")))
@example("Ã©")
@example("┌─┐\n│†│\n└─┘ ½½½ 🐉")
@example("# coding: cp1252\nné")
def test_utf8_always_comes_back_exactly(text):
    assert files.decode(f"a{text}".encode(), "f") == f"a{text}"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        "café",
        "Œil – 5 €",
        "name,hd\nÆthel’s Wyrm,½\n",
        'name = "Señor Größe"\n',
        "#####\n#<..#\n#·+·#\n#####\n",
        "###\n#.#\n###\n",
        "[{}]",
    ],
)
def test_a_short_file_from_windows_reads_rightly(text, encoding):
    assert files.decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    "data",
    [
        bytes(64),
        b"\x7fELF\2\1\1" + bytes(9) + b"\3\0>\0\1\0\0\0",
        bytes(range(1, 256)),
        bytes(range(256)),
        TEXT.encode("utf-16")[:-1],
        b'{"title": "The Crypt",\0 "rules": "realms"}',
        b'{"title": "The Crypt",\0 "rules": "realms"}\n',
    ],
)
def test_what_is_not_text_is_refused_as_such(data):
    with pytest.raises(FileError, match="f: this is not a text file"):
        files.decode(data, "f")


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


@pytest.mark.parametrize(("name", "text"), [("second", "far too long"), ("x" * 300, "short")])
def test_a_write_that_fails_leaves_no_folder_that_it_made(tmp_path, name, text):
    (kept := tmp_path / "kept").mkdir()
    with full_disk(room=10), pytest.raises(FileError, match="cannot be written"):
        files.write_all({kept / "a/b/first": "short", kept / "a/c" / name: text})
    assert list(tmp_path.rglob("*")) == [kept]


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
