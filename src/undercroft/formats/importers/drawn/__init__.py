"""Fitting walls that were drawn as lines, on 5 ft squares, to cells of 10 ft."""
