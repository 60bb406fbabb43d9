"""Changing an adventure's map by hand. docs/drawing.md says what each step does for its user."""
