"""The error that all bad input raises."""


class InputError(ValueError):
    """Input that askwell can't use. The message names the file, the place and the cause, where there are any."""
