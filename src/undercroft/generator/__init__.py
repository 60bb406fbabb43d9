"""Purpose, layout, story and stocking. docs/generating.md follows an adventure through them."""
