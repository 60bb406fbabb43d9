"""Fights: initiative, several actions in a round, defence, range, damage and armour."""
