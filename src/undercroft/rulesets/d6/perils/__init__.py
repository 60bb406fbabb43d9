"""What befalls characters: wounds, ailments, hazards, healing and rest."""
