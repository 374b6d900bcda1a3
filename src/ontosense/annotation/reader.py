"""The steps from texts to judged candidates, over one index's lexicon and signatures."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ontosense.annotation.options import AUTO, NONE, PLAUSIBILITY, AnnotateOptions
from ontosense.annotation.restriction import allowed_terms
from ontosense.arrays import Doubles, Mask
from ontosense.ontology import Ontology
from ontosense.senses.contexts import Contexts
from ontosense.senses.measures import MEASURES
from ontosense.senses.plausibility import PASS_MARK, plausibility, unsupported
from ontosense.senses.signatures import Signatures
from ontosense.senses.thresholds import ACCEPT_ALL, Thresholds, best_of_spans
from ontosense.store import Generation
from ontosense.text.abbreviations import Definitions, find_definitions
from ontosense.text.assertions import Cues
from ontosense.text.candidates import Candidates, find_candidates
from ontosense.text.lexicon import Lexicon
from ontosense.text.tokens import Tokeniser

_IMPERSONAL = ("edam",)
"""The resources whose terms are nothing that a person has: topics, operations, data, formats."""


class Plan(NamedTuple):
    """Options, resolved against an index."""

    options: AnnotateOptions
    allowed: Mask
    measure: str
    thresholds: Doubles
    """For each group."""
    window: int | None


class Verdicts(NamedTuple):
    scores: Doubles
    confidences: Doubles
    accepted: Mask


class Reader:
    def __init__(self, ontology: Ontology, generation: Generation) -> None:
        self.ontology = ontology
        self.lexicon = generation.part("lexicon", Lexicon)
        self.signatures = generation.part("signatures", Signatures)
        trained = "thresholds" in generation
        self.thresholds = generation.part("thresholds", Thresholds) if trained else None
        self.tokeniser = Tokeniser()
        self.plan = lru_cache(16)(self._plan)

    @cached_property
    def cues(self) -> Cues:
        return Cues(self.tokeniser)

    @cached_property
    def personal(self) -> Mask:
        """For each resource, whether a person can have its terms."""
        return np.array([name.lower() not in _IMPERSONAL for name in self.ontology.resources])

    def _plan(self, options: AnnotateOptions) -> Plan:
        trained, measure, window = self.thresholds, options.senses, options.window
        if trained:
            window = window or trained.window
        if measure == AUTO:
            measure = trained.best if trained else PLAUSIBILITY
        if trained and measure in trained.measures:
            thresholds = trained.of(measure)
        else:
            untrained = PASS_MARK if measure == PLAUSIBILITY else ACCEPT_ALL
            thresholds = np.full(len(self.ontology.groups), untrained)
        allowed = allowed_terms(self.ontology, options.groups, options.roots)
        return Plan(options, allowed, measure, thresholds, window)

    def look_up(self, texts: Sequence[str], plan: Plan) -> tuple[Candidates, Definitions]:
        passage = self.tokeniser.read(texts, skip_references=True)
        matches, definitions = self.lexicon.find(passage, plan.allowed), find_definitions(passage)
        candidates = find_candidates(passage, matches, definitions, nested=plan.options.nested)
        return candidates, definitions

    def judge(self, contexts: Contexts, plan: Plan) -> Verdicts:
        candidates = contexts.candidates
        if plan.measure == NONE:
            ones = np.ones(len(candidates))
            return Verdicts(ones, ones, ones > 0)
        scores = confidences = score(contexts, plan.measure)
        if plan.measure in MEASURES:
            confidences = MEASURES[plan.measure].confidence(contexts.overlap)
        groups = self.ontology.group_of[candidates.matches.terms]
        passing = scores >= plan.thresholds[groups]
        if plan.options.senses == AUTO and self.thresholds:
            # A low threshold cannot make a disease of an address, or choose where no sense fits.
            passing &= ~candidates.proper_names
            passing &= self.thresholds.trusting[groups] | ~unsupported(contexts)
        return Verdicts(scores, confidences, best_of_spans(scores, passing, candidates.span_of))


def score(contexts: Contexts, measure: str) -> Doubles:
    """Each candidate's score by `plausibility` or one of the paper's measures."""
    if measure == PLAUSIBILITY:
        return plausibility(contexts)
    return MEASURES[measure].score(contexts.overlap)
