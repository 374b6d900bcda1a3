"""`ontosense evaluate`."""

import sys
from collections.abc import Sequence
from typing import Annotated, Literal

from cyclopts import Parameter
from msgspec.structs import astuple

from ontosense.annotation import AnnotateOptions
from ontosense.annotation.restriction import group_name
from ontosense.cli.options import (
    FormatOption,
    GoldFiles,
    GroupOption,
    IndexOption,
    KindOption,
    NestedOption,
    RootOption,
    SeedOption,
    SensesOption,
    WindowOption,
)
from ontosense.cli.output import Cell, print_json, print_table, print_tsv, say, warn
from ontosense.evaluation import (
    MentionEvaluation,
    SenseEvaluation,
    SenseScore,
    evaluate_mentions,
    evaluate_senses,
)
from ontosense.index import Index


def evaluate(
    what: Annotated[
        Literal["mentions", "senses"],
        Parameter(help="mentions: score annotate. senses: compare the measures on a seeded split."),
    ],
    /,
    *files: GoldFiles,
    gold: KindOption = None,
    senses: SensesOption = "auto",
    window: WindowOption = None,
    group: GroupOption = (),
    root: RootOption = (),
    nested: NestedOption = False,
    present_only: Annotated[
        bool,
        Parameter(help="For gold that leaves out absent and family mentions."),
    ] = False,
    seed: SeedOption = 0,
    index: IndexOption = None,
    format: FormatOption = "table",
) -> None:
    """Score mentions or senses against gold."""
    options = AnnotateOptions(senses, window, group, root, nested=nested)
    opened = Index.open(index)
    result: MentionEvaluation | SenseEvaluation
    if what == "mentions":
        result = evaluate_mentions(opened, files, options, kind=gold, present_only=present_only)
    else:
        result = evaluate_senses(opened, files, options, kind=gold, seed=seed)

    for warning in result.gold.warnings():
        warn(warning)
    if format == "jsonl":
        print_json(result)
    elif format == "tsv":
        print(result.gold.summary(), file=sys.stderr)
        print_tsv([result.scores[0].__struct_fields__, *map(astuple, result.scores)])
    else:
        print(result.gold.summary(), end="\n\n")
        if isinstance(result, SenseEvaluation):
            _print_senses(result.scores, opened)
        else:
            header = ("level", "precision", "recall", "F", "right", "found", "gold")
            print_table(header, [astuple(score) for score in result.scores])


def _print_senses(scores: Sequence[SenseScore], index: Index) -> None:
    sizes: dict[str, list[Cell]] = {}
    results: list[list[Cell]] = []
    for it in scores:
        name = group_name(index.ontology, it.group)
        training = it.training_positive, it.training_negative
        testing = it.testing_positive, it.testing_negative
        sizes[it.group] = [name, sum(training), *training, sum(testing), *testing]
        results.append([name, it.measure, it.threshold, it.precision, it.recall, it.f_measure])
    say("Table 1. Single-word candidates, split by document")
    header = ("group", "training", "positive", "negative", "testing", "positive", "negative")
    print_table(header, list(sizes.values()))
    say()
    say("Table 2. Results on the testing third")
    print_table(("group", "measure", "threshold", "precision", "recall", "F"), results)
    say("A threshold of - accepts every candidate; under all, each group has its own.")
