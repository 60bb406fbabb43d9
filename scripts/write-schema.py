"""Write docs/adventure.schema.json from the model: uv run scripts/write-schema.py"""

import json
from pathlib import Path

from undercroft.adventure.file import schema

target = Path(__file__).parents[1] / "docs" / "adventure.schema.json"
target.write_text(json.dumps(schema(), indent=1) + "\n", encoding="utf-8")
