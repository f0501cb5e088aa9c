"""The errors that bad input and failed writes raise."""


class InputError(ValueError):
    """Input that askwell can't use. The message names the file, the place and the cause, where there are any."""


class WriteError(InputError, OSError):
    """A file that couldn't be written, as on a full disk. What had its name before is as it was."""
