"""`ontosense matrix`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ontosense.cli.options import IndexOption, MethodOption, listed_ids
from ontosense.cli.output import tell, warn, warn_of_changes
from ontosense.errors import InputError, some
from ontosense.formats.matrix_files import write_matrix
from ontosense.index import Index
from ontosense.search import SYMMETRIC_METHOD, Grid
from ontosense.similarity import METRICS, Method


def matrix(
    *,
    out: Annotated[Path, Parameter(help="A file ending in .npy, .tsv, .parquet or .zarr.")],
    items: Annotated[tuple[Path, ...], Parameter(help="A file of item ids; else all items.")] = (),
    terms: Annotated[
        tuple[Path, ...], Parameter(help="A file of term ids. The method may be a metric alone.")
    ] = (),
    method: MethodOption = SYMMETRIC_METHOD,
    index: IndexOption = None,
) -> None:
    """Write the scores of all pairs of items or of terms."""
    if items and terms:
        raise InputError("give --items or --terms, not both.")
    alone = terms and method.lower() in METRICS
    parsed = Method.for_terms(method.lower()) if alone else Method.parse(method)
    opened = Index.open(index)
    corpus, ontology = opened.corpus, opened.ontology
    if terms:
        ids = listed_ids(terms, ontology.resolve)
        grid = Grid.from_terms(corpus, ids, ids)
        found = {id: ontology.resolve(id) for id in ids}
        warn_of_changes({id: ontology.id_of(it.key) for id, it in found.items() if it.replaced}, [])
    else:
        ids = listed_ids(items, corpus.items.number) if items else opened.item_ids
        grid = Grid.from_items(corpus, ids, ids)
    if not ids:
        raise InputError("this index has no items. Give --terms, or build one with --items.")
    written = " and ".join(map(str, write_matrix(out, ids, grid.blocks(parsed))))
    if empty := [id for id, size in zip(ids, grid.rows.terms.sizes, strict=True) if not size]:
        warn(f"these items have no terms, so their rows are all 0: {some(empty)}.")
    tell(f"Wrote {len(ids):,} × {len(ids):,} scores: {written}.")
