"""`ontosense search`."""

from collections.abc import Iterable, Iterator
from itertools import chain, tee
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from ontosense import formats
from ontosense.cli import BAD_INPUT
from ontosense.cli.compare import MATCH_COLUMNS, match_cells, match_lines
from ontosense.cli.options import (
    FormatOption,
    IndexOption,
    MethodsOption,
    SeedOption,
    SkipUnknownOption,
    listed_ids,
)
from ontosense.cli.output import (
    Cell,
    print_json,
    print_table,
    print_tsv,
    say,
    table_lines,
    warn,
    warn_of_changes,
)
from ontosense.errors import InputError, some
from ontosense.index import Index
from ontosense.records import Failure
from ontosense.search import SEARCH_METHOD, Hit, SearchResult
from ontosense.similarity import Method

_HIT_COLUMNS = ("rank", "id", "name", "score", "p_value", "p_adjusted", "above_noise")
_QUERY_COLUMNS = ("method", "noise_threshold", "verdict", "error")


def search(
    *query: Annotated[
        str, Parameter(help="Term ids, an item's id, exact names, or free text in quotes.")
    ],
    queries: Annotated[tuple[Path, ...], Parameter(help="A file of queries, one a record.")] = (),
    exclude: Annotated[
        tuple[str, ...], Parameter(help="A term known to be absent. It is shown, but not scored.")
    ] = (),
    method: MethodsOption = (SEARCH_METHOD,),
    top: Annotated[int, Parameter(help="How many hits to show.")] = 10,
    among: Annotated[tuple[Path, ...], Parameter(help="A file of the only items to rank.")] = (),
    noise: Annotated[
        Literal["terms", "items"] | None,
        Parameter(help="Draw random queries from all terms, or (with --among) from single items."),
    ] = None,
    seed: SeedOption = 0,
    explain: Annotated[bool, Parameter(help="Show each query term's best match.")] = False,
    skip_unknown: SkipUnknownOption = False,
    index: IndexOption = None,
    format: FormatOption = "table",
) -> int:
    """Find the items most like a query, and say which beat chance."""
    if bool(query) == bool(queries):
        problem = "give a query or --queries FILE, not both." if query else "the query is empty."
        raise InputError(f"{problem} For example: ontosense search HP:0001166 HP:0001083")
    for name in method:
        Method.parse(name)  # Refuse a bad one before a preset is built.
    opened = Index.open(index)
    options: dict[str, Any] = {
        "top": top,
        "exclude": exclude,
        "among": listed_ids(among, opened.corpus.items.number) if among else None,
        "noise": noise,
        "seed": seed,
        "explain": explain,
        "skip_unknown": skip_unknown,
    }
    if query:
        results = [opened.search(query, method=name, **options) for name in method]
        return _print(results, opened, format, explain, batch=False)
    rows = (row for path in queries for row in formats.read_records(path))
    copies = tee((row if isinstance(row, Failure) else row.record for row in rows), len(method))
    answers = [
        opened.search_many(records, method=name, **options)
        for name, records in zip(method, copies, strict=True)
    ]
    return _print(chain.from_iterable(zip(*answers, strict=True)), opened, format, explain, True)


def _print(
    results: Iterable[SearchResult | Failure], index: Index, format: str, explain: bool, batch: bool
) -> int:
    header = ("query", *_HIT_COLUMNS, *_QUERY_COLUMNS, *(MATCH_COLUMNS if explain else ()))
    status = 0
    for place, result in enumerate(results):
        name = result.id or "a record"
        if isinstance(result, Failure):
            status = BAD_INPUT
            warn(f"{name}: {result.error}")
        else:
            warn_of_changes(result.replaced, result.skipped, f"{name}: " * batch)
        if format == "jsonl":
            print_json(result)
        elif format == "tsv":
            print_tsv([header] * (place == 0))
            print_tsv([*row, *[None] * (len(header) - len(row))] for row in _tsv_rows(result))
        else:
            if place:
                say()
            if batch:
                say(f"== {name}")
            _print_table(result, index)
    return status


def _cells(hit: Hit) -> list[Cell]:
    return [getattr(hit, column) for column in _HIT_COLUMNS]


def _tsv_rows(result: SearchResult | Failure) -> Iterator[list[Cell]]:
    if isinstance(result, Failure):
        yield [result.id, *[None] * (len(_HIT_COLUMNS) + len(_QUERY_COLUMNS) - 1), result.error]
        return
    for hit in result.hits:
        row = [result.id, *_cells(hit), result.method, result.noise_threshold, result.verdict, None]
        yield from [row + match_cells(match) for match in hit.matches or ()] or [row]


def _print_table(result: SearchResult | Failure, index: Index) -> None:
    if isinstance(result, Failure):
        say(f"error: {result.error}")
        return

    def labels(ids: list[str]) -> str:
        return some([index.ontology.label(key) for key in index.ontology.keys(ids)], 12)

    if result.mentions:
        say("The text was read as:")
        readings = [(it.text, labels(it.terms), it.assertion) for it in result.mentions]
        print_table(("text", "term", "assertion"), readings, indent=2)
    for item in result.items:
        name = index.info(item).name
        say(f"Read as the terms of {item}" + f" ({name})" * (name not in ("", item)))
    say(f"Query: {labels(result.terms)}")
    if result.excluded:
        say(f"Excluded, which this method does not score: {labels(result.excluded)}")
    if result.skipped:
        say(f"Skipped: {', '.join(result.skipped)}")
    say(f"Method: {result.method}")
    say()
    # The name goes last, as it can be long enough to push the numbers off a screen.
    header, *lines = table_lines(
        [*_HIT_COLUMNS[:2], *_HIT_COLUMNS[3:], "name"],
        [[hit.rank, hit.id, *_cells(hit)[3:], hit.name] for hit in result.hits],
    )
    say(header)
    for hit, line in zip(result.hits, lines, strict=True):
        say(line)
        if hit.matches:
            print(*(f"      {line}" for line in match_lines(hit.matches)), sep="\n")
    say()
    say(result.note)
