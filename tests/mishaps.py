"""A full disk and a read-only folder that are real to the operating system, even for root."""

import ctypes
import os
import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest

_CAPABILITIES_VERSION = 0x20080522
_OVERRIDE_PERMISSIONS = 1 << 1


@contextmanager
def full_disk(room=0):
    """No file can be written past its first `room` bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with patch.object(sys, "dont_write_bytecode", True):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """For this thread and those that it starts."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    with _heeding_permissions():
        for path, mode in modes.items():
            path.chmod(mode & ~0o222)
        try:
            yield
        finally:
            for path, mode in modes.items():
                if path.exists():
                    path.chmod(mode)


@contextmanager
def _heeding_permissions():
    """Root gives up, for a while, its right to write anywhere."""
    if os.name != "posix" or (os.geteuid() == 0 and sys.platform != "linux"):
        pytest.skip("a folder cannot be made read-only here")
    if os.geteuid():
        yield
        return
    libc, words = ctypes.CDLL(None), ctypes.c_uint32
    header, sets = (words * 2)(_CAPABILITIES_VERSION, 0), (words * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~_OVERRIDE_PERMISSIONS
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        assert libc.capset(header, sets) == 0


def contents(folder):
    """Every file's bytes, but for SQLite's index, its empty log and the note of used stories."""
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.endswith(("-shm", "used.json"))
        if path.stat().st_size or not path.name.endswith("-wal")
    }
