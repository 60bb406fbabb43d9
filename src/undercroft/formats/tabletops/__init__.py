"""Files for virtual tabletops. Each exporter is a pure function from a scene to named bytes."""

from undercroft.formats.tabletops.foundry_import import foundry_import
from undercroft.formats.tabletops.foundry_scene import foundry
from undercroft.formats.tabletops.images import framed_png, preset_png
from undercroft.formats.tabletops.scene import TabletopScene, whole_floor, without_secret_doors
from undercroft.formats.tabletops.universal import dd2vtt

__all__ = [
    "TabletopScene",
    "dd2vtt",
    "foundry",
    "foundry_import",
    "framed_png",
    "preset_png",
    "whole_floor",
    "without_secret_doors",
]
