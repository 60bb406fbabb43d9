"""What every exporter returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Export:
    files: dict[str, bytes]
    """By file name, the main file first."""
    warnings: tuple[str, ...] = ()
