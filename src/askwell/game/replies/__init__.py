"""Read a person's reply to a question of the game."""

from askwell.game.replies.reader import REPLY_ROLE, Reading, ReplyReader

__all__ = ["REPLY_ROLE", "Reading", "ReplyReader"]
