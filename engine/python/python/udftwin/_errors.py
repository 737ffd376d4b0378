"""The exceptions that the package raises, besides Python's own for a wrong argument."""


class Error(Exception):
    """The base of the others."""


class BundleError(Error):
    """The folder is no bundle, or has changed since it was verified."""


class CannotRunError(Error):
    """The bundle or a row needs what is not here, such as a JVM or another time zone."""


class UdfError(Error):
    """The UDF throws on a row, as its original does."""

    def __init__(self, function: str, row: int, exception: str) -> None:
        super().__init__(function, row, exception)
        self.function = function
        self.row = row
        """Its index in the arguments."""
        self.exception = exception
        """The Java class, or Spark's error condition."""

    def __str__(self) -> str:
        return f"{self.function} threw {self.exception} at index {self.row}"
