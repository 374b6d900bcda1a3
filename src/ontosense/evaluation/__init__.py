"""Scores an index against gold: the mentions that it finds, and the senses that it chooses."""

from ontosense.evaluation.mentions import MentionEvaluation, MentionScore, evaluate_mentions
from ontosense.evaluation.senses import SenseEvaluation, SenseScore, evaluate_senses

__all__ = [
    "MentionEvaluation",
    "MentionScore",
    "SenseEvaluation",
    "SenseScore",
    "evaluate_mentions",
    "evaluate_senses",
]
