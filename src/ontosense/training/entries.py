"""Learns suggestions from curated entries, and fills in the items that have no curated terms."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from ontosense.annotation import Annotator
from ontosense.corpus import Items
from ontosense.ontology import Ontology, TermKey
from ontosense.records import Record
from ontosense.senses.thresholds import Counts
from ontosense.store import Generation
from ontosense.suggestions import Suggester
from ontosense.suggestions.candidates import PER_GROUP
from ontosense.suggestions.model import MODEL, UNLABELLED, Model, Unlabelled
from ontosense.suggestions.ranking import Ranker
from ontosense.suggestions.shipped import shipped_model
from ontosense.suggestions.wording import fingerprint
from ontosense.training.curated import Entry, fit
from ontosense.training.filling import filled
from ontosense.workers import spans


class EntryReport(Struct):
    entries: int = 0
    """Those with a text and some term that can be suggested."""
    terms: int = 0
    f_measure: float = 0
    """Of the likely terms, with each entry left out of its own regression."""
    f_of_mentions: float = 0
    reads_queries: bool = False
    filled: int = 0
    """Items whose terms are now suggested ones."""
    curated: int = 0
    """Items that had no curated terms, and took those that the gold gives them."""
    kept_shipped: bool = False
    """Whether the model shipped for EDAM did better on these entries, and so was kept."""

    def summary(self) -> list[str]:
        lines = [
            f"Suggestions: learned {self.terms:,} terms from {self.entries:,} entries. "
            f"Leaving each out, F is {self.f_measure:.3f}; "
            f"for mentions alone, {self.f_of_mentions:.3f}."
        ]
        if self.kept_shipped:
            lines.append("The model shipped for EDAM does better on these entries, so it was kept.")
        if self.reads_queries:
            lines.append(
                f"The model will read queries. It filled in {self.filled:,} unlabelled items."
            )
        else:
            lines.append("So queries and unlabelled items are still read by their mentions.")
        if self.curated:
            lines.append(f"{self.curated:,} unlabelled items took their terms from the gold.")
        return lines

    def warnings(self) -> list[str]:
        return []


def train(
    ontology: Ontology, generation: Generation, records: Sequence[Record]
) -> tuple[Generation, EntryReport | None]:
    """The next generation. If no record has both a text and terms, this one, and no report.

    Only `records` are learned from, and never the index's items, which may have been filled in.
    """
    annotator = Annotator(ontology, generation)
    entries = curated_entries(ontology, records)
    texts = Suggester(annotator, generation).unlabelled
    if not entries or not (fitted := fit(annotator, entries, texts.values())):
        return generation, None
    shipped = _shipped_if_better(annotator, entries, fitted.f_measure)
    model = shipped or fitted.model
    report = EntryReport(
        len(entries),
        len({term for entry in entries for term in entry.terms}),
        fitted.f_measure,
        fitted.f_of_mentions,
        model.beats_mentions,
        kept_shipped=shipped is not None,
    )
    generation = generation.with_parts(**{MODEL: model})
    if not texts:
        return generation, report

    items = generation.part("items", Items)
    profiles: dict[str, Sequence[TermKey]] = {
        record.id: terms for record, terms in entries if texts.pop(record.id, None) is not None
    }
    report.curated = len(profiles)
    waiting = [Record(id, items.names[items.number(id)], text) for id, text in texts.items()]
    if report.reads_queries:
        profiles |= _suggested(Suggester(annotator, generation), waiting)
        report.filled = len(profiles) - report.curated
    # What an earlier model filled in must not outlast it.
    unfilled = annotator.annotate_many(it for it in waiting if it.id not in profiles)
    profiles |= {it.id: ontology.keys(it.terms) for it in list(unfilled)}
    generation = generation.with_parts(**{UNLABELLED: Unlabelled.from_texts(texts)})
    return filled(ontology, generation, profiles), report


def _suggested(suggester: Suggester, records: Sequence[Record]) -> dict[str, list[int]]:
    """The likely terms of each record that has any."""
    found: dict[str, list[int]] = {}
    for block, ranking in suggester.rankings(records):
        rows = ranking.likely_terms(len(block))
        found |= {record.id: terms for record, terms in zip(block, rows, strict=True) if terms}
    return found


def curated_entries(ontology: Ontology, records: Sequence[Record]) -> list[Entry]:
    """The records with a text and terms that can be suggested. One given twice counts once."""
    proposable, recognise, entries = ontology.proposable, cache(ontology.recognise), {}
    for record in records:
        keys = {it.key for it in map(recognise, record.terms) if it}
        terms = sorted(key for key in keys if isinstance(key, int) and proposable[key])
        if terms and record.text.strip():
            entries[record.id, record.text, *terms] = Entry(record, terms)
    return list(entries.values())


def _shipped_if_better(annotator: Annotator, entries: Sequence[Entry], own: float) -> Model | None:
    """A few entries must not displace a model fitted to thousands."""
    model = shipped_model(annotator.ontology)
    if model is None or len(entries) >= len(model.precedents):
        return None
    known = set(model.precedents.fingerprints.tolist())
    unseen = [it for it in entries if fingerprint(it.record.text) not in known]
    if 2 * len(unseen) < len(entries):  # It would be judged on what it has learned.
        return None
    ranker, right, given = Ranker(annotator, model), 0, 0
    for start, stop in spans(len(unseen), ranker.block):
        records, terms = zip(*unseen[start:stop], strict=True)
        ranking = ranker.rank(records, "auto", annotator.ontology.proposable, PER_GROUP)
        for likely, curated in zip(ranking.likely_terms(len(records)), terms, strict=True):
            right += len(set(likely).intersection(curated))
            given += len(likely)
    wanted = sum(len(entry.terms) for entry in unseen)
    return model if Counts(right, given, wanted).f_measure > own else None
