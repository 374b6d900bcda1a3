"""Fits a threshold for each group and measure to gold.

`gold` reads and checks the three kinds of gold, `examples` scores each candidate that it judges,
and `fitting` chooses the thresholds. Kernels load only when `train` is called.
"""

from ontosense.training.fitting import train
from ontosense.training.report import KINDS, GoldReport, GroupThreshold, Training, TrainingReport

__all__ = ["KINDS", "GoldReport", "GroupThreshold", "Training", "TrainingReport", "train"]
