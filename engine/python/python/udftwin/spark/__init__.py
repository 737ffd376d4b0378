"""Bundles on a Spark cluster. The executors need pyarrow, and get udftwin itself along with the bundle."""

from udftwin.spark._register import register
from udftwin.spark._shadow import Shadow, shadow

__all__ = ["Shadow", "register", "shadow"]
