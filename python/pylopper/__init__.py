"""Backtracking search you can see into: watch your own recursion, and call lopper's solvers."""

from ._problem import Problem
from ._recording import Finding, Recording
from ._solvers import Result, count, solve
from ._watch import Watched, watch

__all__ = ["Finding", "Problem", "Recording", "Result", "Watched", "count", "solve", "watch"]
