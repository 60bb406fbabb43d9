"""Files for virtual tabletops. Each exporter is a pure function from one floor to named bytes."""

from undercroft.formats.tabletops.foundry_scene import foundry
from undercroft.formats.tabletops.images import PRESETS, png
from undercroft.formats.tabletops.scene import Export
from undercroft.formats.tabletops.universal import dd2vtt

__all__ = ["PRESETS", "Export", "dd2vtt", "foundry", "png"]
