"""Turns a block's arrays into results, a column at a time: this is all that holds the GIL."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar, get_args

import numpy as np

from ontosense.annotation.reader import Plan, Reader, Verdicts
from ontosense.annotation.results import Abbreviation, Annotated, Assertion, Mention
from ontosense.arrays import Bytes, Longs
from ontosense.records import Record
from ontosense.senses.contexts import Contexts
from ontosense.text.abbreviations import Definitions
from ontosense.text.assertions import ABSENT, PRESENT
from ontosense.text.candidates import Candidates
from ontosense.text.tokens import Passage

Value = TypeVar("Value")

_ASSERTIONS = np.array(get_args(Assertion), object)
_DIGITS = 4


def annotate_block(reader: Reader, plan: Plan, records: Sequence[Record]) -> list[Annotated]:
    texts = [record.text for record in records]
    candidates, definitions = reader.look_up(texts, plan)
    contexts = Contexts(candidates, reader.signatures, plan.window)
    verdicts = reader.judge(contexts, plan)
    rows = np.flatnonzero(verdicts.accepted | plan.options.all)
    documents = candidates.passage.documents_of(candidates.matches.firsts[rows])

    mentions, assertions = _mentions(reader, candidates, verdicts, rows, documents)
    if plan.options.explain:
        explained = zip(mentions, verdicts.scores[rows], contexts.evidence(rows), strict=True)
        for mention, score, evidence in explained:
            mention.score, mention.evidence = float(score), evidence

    # A term is listed at its first mention in a document, and present outranks absent.
    listed = np.flatnonzero(verdicts.accepted[rows] & (assertions <= ABSENT))
    listed = listed[np.argsort(assertions[listed], kind="stable")]
    pairs = documents[listed] << 32 | candidates.matches.terms[rows[listed]]
    listed = np.sort(listed[np.unique(pairs, return_index=True)[1]])
    terms, excluded = (
        _by_document([mentions[at].terms[0] for at in some.tolist()], documents[some], len(texts))
        for some in (listed[assertions[listed] == kind] for kind in (PRESENT, ABSENT))
    )
    return list(
        map(
            Annotated,
            [record.id for record in records],
            [record.name for record in records],
            texts,
            terms,
            excluded,
            _abbreviations(candidates.passage, definitions),
            _by_document(mentions, documents, len(texts)),
            [record.expected for record in records],
        )
    )


def _mentions(
    reader: Reader, candidates: Candidates, verdicts: Verdicts, rows: Longs, documents: Longs
) -> tuple[list[Mention], Bytes]:
    """A mention for each of these rows, and its assertion as a number."""
    if not len(rows):
        return [], np.empty(0, np.uint8)
    passage, (firsts, lasts, terms, _) = candidates.passage, candidates.matches.take(rows)
    assertions = reader.cues.assertions(passage, firsts, lasts, verdicts.accepted[rows])
    cued = np.flatnonzero(assertions.kinds)
    cues = np.full(len(rows), None, object)
    cues[cued] = passage.quote(assertions.cue_firsts[cued], assertions.cue_lasts[cued])
    ids, names, groups, resources = zip(*map(reader.describe_term, terms.tolist()), strict=True)
    offsets = passage.offsets[documents]
    mentions = map(
        Mention,
        (passage.starts[firsts] - offsets).tolist(),
        (passage.ends[lasts] - offsets).tolist(),
        [[id] for id in ids],
        passage.quote(firsts, lasts),
        names,
        groups,
        resources,
        verdicts.confidences[rows].round(_DIGITS).tolist(),
        verdicts.accepted[rows].tolist(),
        _ASSERTIONS[assertions.kinds].tolist(),
        cues.tolist(),
    )
    return list(mentions), assertions.kinds


def _abbreviations(passage: Passage, definitions: Definitions) -> list[list[Abbreviation]]:
    documents = passage.documents_of(definitions.short_firsts).tolist()
    shorts = passage.quote(definitions.short_firsts, definitions.short_lasts)
    longs = passage.quote(definitions.long_firsts, definitions.long_lasts)
    found: list[list[Abbreviation]] = [[] for _ in range(len(passage.offsets) - 1)]
    for document, short, long in dict.fromkeys(zip(documents, shorts, longs, strict=True)):
        found[document].append(Abbreviation(short, long))
    return found


def _by_document(values: list[Value], documents: Longs, count: int) -> list[list[Value]]:
    bounds = np.searchsorted(documents, np.arange(count + 1)).tolist()
    return [values[start:end] for start, end in pairwise(bounds)]
