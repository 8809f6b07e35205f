"""Why the review application refuses a request. Each message is shown to the user as it is."""

from regsift.errors import RegsiftError


class InvalidError(RegsiftError):
    """What was entered makes no sense."""


class SignInError(RegsiftError):
    """Nobody is signed in, or the session has ended."""


class ForbiddenError(RegsiftError):
    """This person may not do this."""


class NotFoundError(RegsiftError):
    """It does not exist, or this person may not know that it does."""


class ConflictError(RegsiftError):
    """The review has moved on since the page was loaded."""


class UnsavedError(RegsiftError):
    """The database has dropped a transaction."""


class TooManyAttemptsError(RegsiftError):
    """Signing in has failed too often."""
