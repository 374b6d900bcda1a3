"""The four measures and the default, against public gold: the tables of docs/senses.md.

uv run python benchmarks/senses.py
"""

import gzip
import json
import tempfile
from itertools import groupby
from pathlib import Path

import msgspec
from gold_sets import gold_file, gold_sets, records_of
from measuring import print_table

from ontosense.annotation import AnnotateOptions
from ontosense.annotation.restriction import group_name
from ontosense.evaluation import evaluate_mentions, evaluate_senses
from ontosense.senses.thresholds import Counts

MEASURES = ["accept-all", "cosine", "entailment", "jaccard", "chi-square", "plausibility"]
FEWEST = 100
"""Testing candidates, for a group to get a row of its own."""


def measure_rows(gold, window):
    options = AnnotateOptions(window=window, groups=gold.groups)
    scores = evaluate_senses(gold.index, [gold.path], options).scores
    for group, rows in groupby(scores, lambda score: score.group):
        by_measure = {row.measure: row for row in rows}
        first, best = by_measure["accept-all"], max(it.f_measure for it in by_measure.values())
        cells = [by_measure[measure].f_measure for measure in MEASURES]
        if first.testing_positive + first.testing_negative >= FEWEST and first.testing_positive:
            yield [
                gold.name,
                group_name(gold.index.ontology, group),
                f"{first.training_positive:,} / {first.training_negative:,}",
                f"{first.testing_positive:,} / {first.testing_negative:,}",
                *(f"**{f:.3f}**" if round(f, 3) == round(best, 3) else f"{f:.3f}" for f in cells),
            ]


def mention_scores(gold, index, path, senses="auto"):
    """By mention where the gold has spans, and by document."""
    options = AnnotateOptions(senses, groups=gold.groups)
    scores = evaluate_mentions(index, [path], options, present_only=gold.present_only).scores
    return {score.level: score for score in scores}


def shown(score):
    return f"{score.precision:.3f} / {score.recall:.3f} / {score.f_measure:.3f}" if score else "–"


def mention_row(gold):
    default, none = (mention_scores(gold, gold.index, gold.path, it) for it in ("auto", "none"))
    levels = ("mention", "document")
    return [gold.name, *(shown(it.get(level)) for level in levels for it in (none, default))]


def training_row(gold, folder):
    """Train on two documents in three, and score the third before and after."""
    records, encode = records_of(gold.path), msgspec.json.Encoder().encode_lines
    training, testing = folder / "training.jsonl", folder / "testing.jsonl"
    training.write_bytes(encode(records[1::3] + records[2::3]))
    testing.write_bytes(encode(records[::3]))
    trained, outcome = gold.index.train(training)
    before, after = (
        next(iter(mention_scores(gold, index, testing).values())) for index in (gold.index, trained)
    )
    return [gold.name, outcome.report.best, shown(before), shown(after)]


def abbreviation_counts(index):
    with gzip.open(gold_file("ab3p_dev")) as file:
        records = list(map(json.loads, file))
    results = index.annotate_many(record["text"] for record in records)
    ours = {(it.id, pair.short, pair.long) for it in results for pair in it.abbreviations}
    gold = {
        (str(place), pair["short"], pair["long"])
        for place, record in enumerate(records, 1)
        for pair in record["pairs"]
    }
    return Counts(len(ours & gold), len(ours), len(gold))


def main():
    sets = gold_sets()
    header = ["Gold", "Group", "Training + / −", "Testing + / −", *MEASURES]
    print("The whole text as context")
    print_table(header, [row for gold in sets[:5] for row in measure_rows(gold, None)])
    print("Ten words on each side, all groups together")
    pooled = [list(measure_rows(gold, 10))[-1] for gold in sets[:5]]
    print_table(["Gold", *MEASURES], [[row[0], *row[4:]] for row in pooled])
    columns = [
        f"By {level}, `{it}`" for level in ("mention", "document") for it in ("none", "auto")
    ]
    print_table(["Gold", *columns], map(mention_row, sets))
    with tempfile.TemporaryDirectory() as folder:
        rows = [training_row(gold, Path(folder)) for gold in sets]
    print_table(["Gold", "`auto` becomes", "Untrained", "Trained"], rows)
    print("Abbreviations on Ab3P:", shown(abbreviation_counts(sets[-1].index)))


if __name__ == "__main__":
    main()
