"""One exception class for each `nine_error` code."""


class Error(Exception):
    """The base class of all ninesight exceptions."""


class UsageError(Error, ValueError):
    """An option is unknown, or an argument has an invalid value."""


class ReadError(Error, OSError):
    """The input could not be opened or read."""


class FormatError(Error, ValueError):
    """The input has an unknown format, is corrupt, or contains a malformed puzzle."""


class PasswordError(Error):
    """The input is encrypted, and `password` is missing or incorrect."""


class LimitError(Error):
    """The input exceeds a size limit."""


class OutOfMemoryError(Error, MemoryError):
    """A memory allocation failed."""


class WriteError(Error, OSError):
    """The output image or PDF could not be generated."""


class MissingError(Error):
    """A library or program that this input needs is not installed."""


class NoGridError(Error):
    """The input has no grid, or lacks the requested one. The message suggests a remedy."""


_ERROR_TYPES_BY_CODE = dict(enumerate(
    (UsageError, ReadError, FormatError, PasswordError, LimitError,
     OutOfMemoryError, WriteError, MissingError, NoGridError), start=2))


def create_error(code: int, message: str) -> Error:
    """Returns the exception for the `nine_error` value `code`."""
    return _ERROR_TYPES_BY_CODE.get(code, Error)(message)
