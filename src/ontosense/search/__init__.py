"""Answers about a corpus: search it, compare two profiles, fill a matrix, describe a term."""

from ontosense.search.comparison import Comparison, compare
from ontosense.search.descriptions import ItemInfo, TermInfo, describe
from ontosense.search.matrices import Grid
from ontosense.search.queries import Query, QueryReader
from ontosense.search.searcher import Hit, Searcher, SearchOptions, SearchResult, each

SEARCH_METHOD = SearchOptions().method
SYMMETRIC_METHOD = "resnik:bma"

__all__ = [
    "SEARCH_METHOD",
    "SYMMETRIC_METHOD",
    "Comparison",
    "Grid",
    "Hit",
    "ItemInfo",
    "Query",
    "QueryReader",
    "SearchOptions",
    "SearchResult",
    "Searcher",
    "TermInfo",
    "compare",
    "describe",
    "each",
]
