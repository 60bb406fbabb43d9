"""The two ways that `play` talks: to a person, and to a program."""
