"""Users' packs: reading them under a rule set, giving them a place, and trying them out."""
