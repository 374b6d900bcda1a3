"""Chooses the thresholds, and the measure that `auto` will stand for."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ontosense.annotation import AnnotateOptions, Annotator
from ontosense.annotation.options import PLAUSIBILITY
from ontosense.arrays import Doubles, Mask
from ontosense.errors import InputError
from ontosense.senses.thresholds import (
    Counts,
    Thresholds,
    best_of_spans,
    fit_groups,
    shown_threshold,
)
from ontosense.training.gold import read_gold
from ontosense.training.report import GroupThreshold, Training, TrainingReport

if TYPE_CHECKING:
    from ontosense.training.examples import Examples

_MARGIN = 0.01
"""The gain in F for which another measure replaces the default. Less is mostly chance."""


def train(
    annotator: Annotator, gold: Sequence[Path], kind: str | None = None, window: int | None = None
) -> Training:
    """Fit thresholds to gold of one of `KINDS`; by default, that of each file's shape."""
    options, ontology = AnnotateOptions(window=window), annotator.ontology
    documents, report = read_gold(gold, kind, ontology, ontology.proposable)

    from ontosense.training.examples import SCORED, collect

    examples = collect(annotator.reader, annotator.reader.plan(options), documents, window)
    if not len(examples):
        raise InputError(
            "the gold judges no candidate: its texts hold no name of a term in a labelled group."
        )
    scores, groups, right = examples.scores, examples.groups, examples.right
    values = fit_groups(scores, right, groups, len(ontology.groups))
    trials = [_trial(examples, column, row) for column, row in zip(scores.T, values, strict=True)]
    merits = np.array([merit for merit, _ in trials])
    merits[SCORED.index(PLAUSIBILITY)] += _MARGIN
    winner = merits.argmax()
    best = SCORED[winner]
    thresholds = Thresholds(list(SCORED), values, best, window, trials[winner][1])
    rows = list(_rows(examples, thresholds, ontology.groups))
    return Training(
        {"thresholds": thresholds}, TrainingReport(report, len(examples), window, best, rows)
    )


def _trial(examples: "Examples", scores: Doubles, values: Doubles) -> tuple[float, Mask]:
    """A measure's F as `auto` would use it, and the groups that gain by unsupported candidates."""
    groups, right = examples.groups, examples.right

    def chosen(trusting: Mask) -> Mask:
        passing = (scores >= values[groups]) & (trusting[groups] | ~examples.unsupported)
        return best_of_spans(scores, passing, examples.span_of)

    trusting = np.zeros(len(values), np.bool_)
    wary, rash = chosen(trusting), chosen(~trusting)
    for group in np.unique(groups[examples.unsupported & right]):
        own = groups == group
        before, after = (Counts.from_decisions(it[own], right[own]) for it in (wary, rash))
        trusting[group] = after.f_measure > before.f_measure
    return Counts.from_decisions(chosen(trusting), right).f_measure, trusting


def _rows(
    examples: "Examples", thresholds: Thresholds, groups: Sequence[str]
) -> Iterator[GroupThreshold]:
    for group in np.unique(examples.groups):
        own = examples.take(examples.groups == group)
        for measure, scores in zip(thresholds.measures, own.scores.T, strict=True):
            value = thresholds.of(measure)[group]
            counts = Counts.from_decisions(scores >= value, own.right)
            sizes = counts.wanted, len(own) - counts.wanted
            yield GroupThreshold(
                groups[group], measure, *sizes, shown_threshold(value), counts.f_measure
            )
