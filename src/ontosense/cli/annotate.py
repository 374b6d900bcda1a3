"""`ontosense annotate`."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal, get_args

from cyclopts import Parameter

from ontosense import annotation, formats
from ontosense.annotation import AnnotateOptions
from ontosense.cli import BAD_INPUT
from ontosense.cli.batches import Batch
from ontosense.cli.mentions import TSV_COLUMNS, print_mentions, tsv_rows
from ontosense.cli.options import (
    Format,
    GroupOption,
    IndexOption,
    NestedOption,
    RootOption,
    SensesOption,
    WindowOption,
)
from ontosense.cli.output import warn
from ontosense.cli.runs import (
    OutOption,
    SchedulerOption,
    file_named,
    is_parquet,
    printing_to,
    running,
)
from ontosense.distribution import batches
from ontosense.errors import InputError
from ontosense.formats.matrix_files import write_list
from ontosense.formats.originals import Finished, original_of
from ontosense.index import Index
from ontosense.records import Failure, Record

_Written = Literal["bioc", "bioc-json", "pubtator", "phenopacket", "biotools"]


def annotate(
    *text: Annotated[str, Parameter(help="The text to read.")],
    documents: Annotated[
        tuple[Path, ...],
        Parameter(help="Records, a table, BioC, PubTator, brat, a text or a folder."),
    ] = (),
    senses: SensesOption = "auto",
    window: WindowOption = None,
    group: GroupOption = (),
    root: RootOption = (),
    all: Annotated[bool, Parameter(help="Keep rejected candidates.")] = False,
    nested: NestedOption = False,
    explain: Annotated[bool, Parameter(help="Show the words that decided each sense.")] = False,
    index: IndexOption = None,
    format: Annotated[Format | _Written, Parameter(help="How to print the results.")] = "table",
    into: Annotated[Path | None, Parameter(help="Phenopackets to add the findings to.")] = None,
    out: OutOption = None,
    scheduler: SchedulerOption = None,
) -> int:
    """Find ontology terms in text."""
    batch = Batch(text, documents, 'ontosense annotate "Seizures, but no ataxia"')
    if into and format not in ("table", "phenopacket"):
        raise InputError(f"--into writes phenopackets, not {format}.")
    format = "phenopacket" if into else format
    options = AnnotateOptions(senses, window, group, root, all, nested, explain)
    out = file_named(out)
    goes_back, empty = format in get_args(_Written), 0

    def annotated(records: Iterator[Record]) -> Iterator[annotation.Annotated]:
        nonlocal empty
        for result in batches.annotate(runner, records, options):
            empty += bool(result.id and not result.mentions)
            yield result

    with running(index, scheduler, out) as runner:
        # A document with nothing to read must still go back into the file that it came from.
        answers = batch.answered(annotated, lambda row: goes_back and original_of(row))
        results = (it if isinstance(it, Failure) else it[1] for it in answers)
        if goes_back:
            finished = (Finished.from_row(*it) for it in answers if not isinstance(it, Failure))
            with printing_to(out):
                sys.stdout.writelines(_written(finished, format, runner.index, into))
        elif out and is_parquet(out):
            write_list(out, TSV_COLUMNS, chain.from_iterable(map(tsv_rows, results)))
        else:
            with printing_to(out):
                print_mentions(results, format, runner.index, options, named=bool(documents))
    if empty and format != "table":
        where = f"{empty:,} of {batch.count:,} documents" if documents else "the text"
        warn(f"no term was found in {where}.")
    return BAD_INPUT if batch.failed else 0


def _written(
    finished: Iterable[Finished], format: str, index: Index, into: Path | None
) -> Iterator[str]:
    if format != "biotools":
        documents = formats.redirected(finished, into) if into else finished
        return formats.write_documents(documents, format, index.ontology)
    from ontosense.formats import biotools

    entries = (
        index.suggester.biotools_entry(
            original.part if original and original.format == biotools.NAME else record,
            [it.terms[0] for it in mentions if it.accepted and it.assertion == "present"],
        )
        for record, mentions, original in finished
    )
    return biotools.write(entries, warn)
