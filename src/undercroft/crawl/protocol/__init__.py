"""What a rule set supplies: a `Ruleset`, made of one object for each side of the game.

The crawl calls a rule set through these classes, and a rule set calls back through `toolkit`. A
method with a body is optional.
"""
