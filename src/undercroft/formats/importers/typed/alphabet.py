"""The signs that people draw with."""

import re

SOLID = "#█▓▒■"
BOX = "".join(map(chr, range(0x2500, 0x2580)))
LINES = "-|=_/\\–—" + BOX
WALLS = SOLID + LINES
FLOORS = ".·∙•░"
STAIRS = "<>"

WORD = re.compile(r"(?<![^\W\d_])([^\W\d_])(?!\1*+(?![^\W\d_]))[^\W\d_]{2,}", re.IGNORECASE)
"""Three letters or more. One letter repeated is a wall of X or a row of secret doors."""

USUAL = "Use # for wall, . for floor, + for a door, S for a secret door, and < and > for stairs"
