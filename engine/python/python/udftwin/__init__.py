"""Runs verified conversions of Spark UDFs on Arrow arrays. `udftwin.spark` takes them to a cluster."""

from udftwin._errors import BundleError, CannotRunError, Error, UdfError
from udftwin._function import Function, Outcomes, Placement, load

__all__ = ["BundleError", "CannotRunError", "Error", "Function", "Outcomes", "Placement", "UdfError", "load"]
