"""What a rule set supplies: a `Ruleset`, made of one object for each side of the game.

The crawl calls a rule set through these classes. A rule set calls back through the functions in
the crawl's other modules: `clock.spend`, `features.overcome`, `fighting.end` and so on. A method
with a body is optional.
"""
