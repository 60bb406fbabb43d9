"""The steps of reading a typed map: its lines, its words, its cells, its signs and its numbers.

Two numbers share a room out, and one in a corridor makes a room there. A lone letter labels its
room if the list has it, or if it is used once on a floor with no numbers. Unnumbered rooms get the
next free numbers, and an entry for no room is kept in the floor's notes. With no entrance drawn,
one is put in the lowest room. A new floor also starts at a blank line with `>` above it and `<`
below. In a tower each `<` leads to a `>`, and floors with no such pair are given stairs.
"""
