"""The errors that bad input, failed writes and chat models raise."""


class InputError(ValueError):
    """Input that askwell can't use. The message names the file, the place and the cause, where there are any."""


class WriteError(InputError, OSError):
    """A file that couldn't be written, as on a full disk. What had its name before is as it was."""


class ChatError(RuntimeError):
    """A chat model that gave no reply. The message names the server and the cause, and never holds a key."""


class BadReplyError(ChatError):
    """A chat model whose reply can't be used: a refusal, or one that is empty, cut off or malformed."""
