"""What each entry of a list of candidates stands for: an item, a gene, or one with no data."""

import re
from dataclasses import dataclass

from ontosense.errors import InputError, QueryError
from ontosense.search.catalogue import Catalogue
from ontosense.search.results import Named

_GENE_PREFIXES = ("NCBIGene:", "HGNC:", "UniProtKB:", "MGI:", "ENSEMBL:", "ZFIN:", "RGD:", "FB:")
_SYMBOL = re.compile(r"(?!ENS[A-Z]*G\d)[A-Za-z][A-Za-z0-9@._-]{0,24}")


@dataclass(frozen=True)
class Listed:
    """One line of a list of candidates."""

    named: Named
    number: int | None
    """Its place among the items, or among the genes that they are linked to; None for no data."""
    is_gene: bool = False
    """Whether it stands for the index's diseases that are linked to it."""


def candidate(own: Catalogue, text: str) -> Listed:
    """A gene that the index has never heard of has no data. Anything else unknown is an error."""
    items, facts, text = own.searchable_items(), own.facts, text.strip()
    of_genes = items.ids[0].startswith(_GENE_PREFIXES)
    spelled = re.sub(r"(?i)^(?:entrez(?:gene)?:|geneid:)?(\d+)$", r"NCBIGene:\1", text)
    item = next((at for at in map(items.find, (text, spelled)) if at is not None), None)
    genes = [] if of_genes or item is not None else facts.by_gene[spelled]
    if len(genes) > 1:
        raise QueryError(f"{text} is the symbol of several genes. Give an id.")
    if genes:
        named = Named(facts.gene_ids[genes[0]], facts.symbols[genes[0]])
        return Listed(named, genes[0] if len(facts.items_of_genes[genes[0]]) else None, True)
    known = items.ids if of_genes else facts.gene_ids
    if item is None and items.named(text) is None and len(known):
        prefix = known[0].partition(":")[0]
        if _SYMBOL.fullmatch(text) or spelled.casefold().startswith(f"{prefix.casefold()}:"):
            return Listed(Named(spelled, text), None, not of_genes)
        if text.upper().startswith(("ENS", *map(str.upper, _GENE_PREFIXES))):
            raise InputError(f"this index knows genes by symbol and by {prefix} id, not as {text}.")
    item = items.number(text) if item is None else item
    return Listed(
        Named(items.ids[item], items.names[item]), item if len(items.terms[item]) else None
    )
