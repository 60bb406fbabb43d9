"""Half-Remembered Realms."""
