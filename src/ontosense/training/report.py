"""What was read as gold, and what was fitted to it."""

from dataclasses import dataclass

from msgspec import Struct

from ontosense.errors import some

JUDGED, COMPLETE, TERMS = "judged", "complete", "terms"
KINDS = {
    JUDGED: "candidates judged right or wrong",
    COMPLETE: "fully labelled mentions",
    TERMS: "each entry's own terms",
}


class GoldReport(Struct):
    kinds: list[str]
    """Of the files, without repeats: keys of `KINDS`."""
    records: int
    labels: int
    unknown: dict[str, int]
    """The ids that the index lacks, and how often each was given."""
    replaced: dict[str, str]
    left_out: int
    """Labels whose terms are never proposed, or lie outside the groups and roots asked for."""

    def summary(self) -> str:
        kinds = " and ".join(f"{kind} ({KINDS[kind]})" for kind in self.kinds)
        return f"Gold: {kinds}; {self.records:,} records with {self.labels:,} labels."

    def warnings(self) -> list[str]:
        warnings = []
        if self.unknown:
            warnings.append(
                f"{sum(self.unknown.values()):,} labels have one of {len(self.unknown):,} ids "
                f"that the index lacks: {some(self.unknown, 20)}."
            )
        if self.replaced:
            pairs = [f"{old} by {new}" for old, new in self.replaced.items()]
            warnings.append(f"{len(pairs):,} old ids were replaced: {some(pairs, 5)}.")
        if self.left_out:
            warnings.append(
                f"{self.left_out:,} labels were left out, as their terms are not sought."
            )
        return warnings


class GroupThreshold(Struct):
    group: str
    measure: str
    positive: int
    negative: int
    threshold: float | None
    """None where accepting every candidate is best."""
    f_measure: float
    """On the gold that it was fitted to, judging each candidate alone."""


class TrainingReport(Struct):
    gold: GoldReport
    candidates: int
    window: int | None
    best: str
    """The measure that `auto` now stands for."""
    thresholds: list[GroupThreshold]

    def summary(self) -> list[str]:
        context = f"{self.window} words on each side" if self.window else "the whole text"
        return [
            self.gold.summary(),
            f"Fitted to {self.candidates:,} candidates, with {context} as context.",
            f"--senses auto now means {self.best}. Other groups take the pooled thresholds.",
        ]


@dataclass(frozen=True)
class Training:
    parts: dict[str, object]
    """What to add to the index."""
    report: TrainingReport

    def __str__(self) -> str:
        thresholds = (
            f"{row.group}, {row.measure}: "
            + ("accept all" if row.threshold is None else f"{row.threshold:.4g}")
            + f" (F {row.f_measure:.3f} on {row.positive:,} right and {row.negative:,} wrong)"
            for row in self.report.thresholds
        )
        return "\n".join([*self.report.summary(), *self.report.gold.warnings(), *thresholds])
