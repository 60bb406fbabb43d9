"""A campaign's region: making one, fitting each adventure into it, and moving it on afterwards."""
