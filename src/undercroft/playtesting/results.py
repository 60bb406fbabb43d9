"""The figures that many runs add up to."""

from collections import Counter
from math import ceil
from statistics import fmean
from typing import Any

from undercroft.adventure.story import RANKS
from undercroft.playtesting import findings
from undercroft.playtesting.bands import wilson
from undercroft.playtesting.runs import Run, Series


def percentile(ordered: list[int], share: float) -> int:
    """By nearest rank; 0 of nothing."""
    return ordered[max(0, ceil(share * len(ordered)) - 1)] if ordered else 0


class Playtest:
    """What `undercroft.playtest` returns."""

    def __init__(self, series: Series, runs: list[Run]) -> None:
        self._series, self._runs = series, sorted(runs, key=lambda run: run.number)

    def summary(self) -> dict[str, Any]:
        """What `playtest --json` prints."""
        runs = self._runs
        outcomes = Counter(run.outcome for run in runs)
        rounds = sorted(length for run in runs for length in run.rounds)
        visits = Counter(area for run in runs for area in run.visited)
        deaths = Counter(area for run in runs for area in run.deaths)
        used: Counter[str] = Counter()
        for run in runs:
            used.update(run.used)
        return {
            "bot": self._series.style,
            "fight": self._series.fight,
            "runs": len(runs),
            **{outcome: outcomes[outcome] for outcome in ("won", "lost", "withdrew", "stalled")},
            "won_interval": [round(end, 4) for end in wilson(outcomes["won"], len(runs))],
            "all_survived": sum(run.all_survived for run in runs),
            "endings": {rank: sum(run.rank == rank for run in runs) for rank in RANKS},
            "wanderers": sum(run.wanderers for run in runs),
            "clock_steps": sum(run.clock_steps for run in runs),
            "game_minutes": percentile(sorted(run.minutes for run in runs if run.rank), 0.5),
            "mean_deaths": round(fmean([len(run.deaths) for run in runs] or [0]), 3),
            "fights": len(rounds),
            "attacks": sum(run.attacks for run in runs),
            "rounds": {"median": percentile(rounds, 0.5), "p95": percentile(rounds, 0.95)},
            "mean_final_level": round(fmean([run.final_level for run in runs] or [0]), 2),
            "areas": {
                area.id: {"visits": visits[area.id], "deaths": deaths[area.id]}
                for area in self._series.site.adventure.areas
            },
            "used": dict(sorted(used.items())),
            "playing_minutes": findings.playing_minutes(self._series, runs),
            "missed": [
                {"what": what, "share": round(share, 3)}
                for what, share in findings.missed(self._series, runs)
            ],
            "advice": findings.advice(self._series, runs),
            "stalled_runs": [run.number for run in runs if run.outcome == "stalled"],
        }
