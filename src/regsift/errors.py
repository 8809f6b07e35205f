"""The exceptions that users can meet. Each message names the cause and the next step."""

from os import PathLike


class RegsiftError(Exception):
    """A fault in the input or the set-up that the user can mend."""


class InputError(RegsiftError):
    """A file cannot be used as it is."""

    def __init__(self, source: str | PathLike[str], problem: str) -> None:
        # Both go to the base class, so that the error survives the trip out of a worker process.
        super().__init__(str(source), problem)
        self.source, self.problem = str(source), problem

    def __str__(self) -> str:
        return f"{self.source}: {self.problem}"


class TooLargeError(InputError):
    """A file is past one of the stated limits of size or nesting."""


class UsageError(RegsiftError):
    """An option or argument makes no sense."""


class MissingExtraError(RegsiftError):
    """An optional part of regsift is not installed."""
