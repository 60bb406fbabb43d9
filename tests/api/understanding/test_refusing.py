from tests.api.understanding.rooms import place
from undercroft.api.playing import begin
from undercroft.api.understanding import deciding, ranking, understand, weighing
from undercroft.api.understanding.invention import Invention


def test_an_option_that_is_likely_but_not_offered_does_not_silence_a_refusal(monkeypatch):
    def weighed(said, found, astray):
        (giving_up,) = (
            fit._replace(score=0.45)
            for fit in ranking.ranked(said, scenes[0].candidates, scenes[0])
            if fit.candidate.meant.final
        )
        idea = Invention([], "There is nobody here for that.")
        return [weighing.Weighed(0.65, idea), weighing.Weighed(0.32, giving_up)]

    scenes, play = [], begin(place({}, {}, {}, rules="d6"), 1)
    monkeypatch.setattr(deciding, "measured", lambda said, scene: scenes.append(scene) or [])
    monkeypatch.setattr(weighing, "weighed", lambda said, found: [])
    monkeypatch.setattr(weighing, "pooled", weighed)
    heard = understand("give the", play, play.prompt())
    assert (heard.options, heard.reply) == ([], "There is nobody here for that.")
