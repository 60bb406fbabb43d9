"""Purpose, layout, story and stocking."""
