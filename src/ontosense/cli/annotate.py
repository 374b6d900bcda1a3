"""`ontosense annotate`."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from ontosense import annotation, formats
from ontosense.annotation import AnnotateOptions, Mention, check_text
from ontosense.annotation.restriction import group_name
from ontosense.cli import BAD_INPUT
from ontosense.cli.options import (
    FormatOption,
    GroupOption,
    IndexOption,
    NestedOption,
    RootOption,
    SensesOption,
    WindowOption,
)
from ontosense.cli.output import Cell, print_table, print_tsv, printable, say, warn
from ontosense.errors import InputError
from ontosense.index import Index
from ontosense.records import Failure, Record

_Result = annotation.Annotated | Failure
_TSV_COLUMNS = (
    *("id", "start", "end", "text", "term", "name", "group", "resource", "confidence"),
    *("accepted", "assertion", "cue", "score", "evidence", "error"),
)
_PRINTED_AT_ONCE = 64
_encode_lines = msgspec.json.Encoder().encode_lines


def annotate(
    *text: Annotated[str, Parameter(help="The text to read.")],
    documents: Annotated[
        tuple[Path, ...], Parameter(help="JSON Lines, a table, a text file or a folder of them.")
    ] = (),
    senses: SensesOption = "auto",
    window: WindowOption = None,
    group: GroupOption = (),
    root: RootOption = (),
    all: Annotated[bool, Parameter(help="Keep rejected candidates.")] = False,
    nested: NestedOption = False,
    explain: Annotated[bool, Parameter(help="Show the words that decided each sense.")] = False,
    index: IndexOption = None,
    format: FormatOption = "table",
) -> int:
    """Find ontology terms in text."""
    # Bytes that are not UTF-8 reach a program as lone surrogates, which JSON cannot hold.
    given = " ".join(text).encode(errors="replace").decode()
    if bool(given.strip()) == bool(documents):
        problem = (
            "give a text or --documents FILE, not both." if documents else "the text is empty."
        )
        raise InputError(f'{problem} For example: ontosense annotate "Seizures, but no ataxia"')
    options = AnnotateOptions(senses, window, group, root, all, nested, explain)
    opened = Index.open(index)
    failures: deque[Failure] = deque()
    records = _records(documents, failures) if documents else [Record("text", text=given)]
    answers = opened.annotator.annotate_many(records, options)

    name_of_group = cache(partial(group_name, opened.ontology))
    count = failed = empty = 0
    while results := list(islice(answers, _PRINTED_AT_ONCE)):
        empty += sum(1 for it in results if it.id and not it.mentions)
        lines: Sequence[_Result] = results
        if failures:
            lines = [it if it.id else _warned(failures.popleft()) for it in results]
            failed += sum(isinstance(it, Failure) for it in lines)
        if format == "jsonl":
            sys.stdout.write(_encode_lines(lines).decode())
        elif format == "tsv":
            print_tsv([_TSV_COLUMNS] * (count == 0))
            print_tsv(row for result in lines for row in _tsv_rows(result))
        else:
            for place, result in enumerate(lines, count):
                if documents:
                    print("\n" * (place > 0) + printable(f"== {result.id or 'a record'}"))
                _print_table(result, opened.ontology.title, name_of_group, options)
        count += len(results)
    if empty and format != "table":
        where = f"{empty:,} of {count:,} documents" if documents else "the text"
        warn(f"no term was found in {where}.")
    return BAD_INPUT if failed else 0


def _warned(failure: Failure) -> Failure:
    warn(f"{failure.id or 'a record'}: {failure.error}")
    return failure


def _records(paths: Iterable[Path], failures: deque[Failure]) -> Iterator[Record]:
    """A bad record joins `failures`, and one with no id keeps its place in the stream."""
    for path in paths:
        for row in formats.read_records(path):
            if not isinstance(row, Failure):
                try:
                    if not row.record.text.strip():
                        raise InputError("the record has no text.")
                    check_text(row.record.text)
                    yield row.record
                    continue
                except InputError as error:
                    row = Failure(row.record.id, str(InputError(error.problem, path, row.line)))
            failures.append(row)
            yield Record("")


def _evidence(mention: Mention) -> str:
    return ", ".join(mention.evidence or ())


def _tsv_rows(result: _Result) -> Iterator[list[Cell]]:
    if isinstance(result, Failure):
        yield [result.id, *[None] * (len(_TSV_COLUMNS) - 2), result.error]
        return
    for it in result.mentions:
        yield [
            *(result.id, it.start, it.end, it.text, it.terms[0], it.name, it.group, it.resource),
            *(it.confidence, it.accepted, it.assertion, it.cue, it.score, _evidence(it), None),
        ]


def _print_table(
    result: _Result, title: str, name_of_group: Callable[[str], str], options: AnnotateOptions
) -> None:
    if isinstance(result, Failure):
        say(f"error: {result.error}")
        return
    if mentions := result.mentions:
        columns: dict[str, list[Cell]] = {
            "start": [it.start for it in mentions],
            "end": [it.end for it in mentions],
            "text": [it.text for it in mentions],
            "term": [it.terms[0] for it in mentions],
            "name": [it.name for it in mentions],
            "group": [name_of_group(it.group) for it in mentions],
            "resource": [it.resource for it in mentions],
            "confidence": [it.confidence for it in mentions],
            "assertion": [it.assertion + (f' ("{it.cue}")' if it.cue else "") for it in mentions],
        }
        if options.all:
            columns["accepted"] = [it.accepted for it in mentions]
        if options.explain:
            columns["score"] = [it.score for it in mentions]
            columns["evidence"] = [_evidence(it) or None for it in mentions]
        print_table(list(columns), list(zip(*columns.values(), strict=True)))
    else:
        hint = "" if options.all else " --all shows any candidates that were rejected."
        say(f"No term of {title} was found in the text.{hint}")
    for abbreviation in result.abbreviations:
        say(f"{abbreviation.short} is short for {abbreviation.long}.")
