"""A model behind an OpenAI-compatible server."""

import os
import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from askwell.core.errors import BadReplyError, ChatError, InputError

Message = dict[str, Any]
"""A chat message in OpenAI's form. Its `content` is text, or a list of `text` and `image_url` parts."""

_TOKEN_LIMITS = (256, 1024, 8192)
"""Each is for a reply that was cut off at the one before. The first is low, so that a model that loops stops soon."""
_SHORTEST_KEY = 8
"""A shorter one is a placeholder such as "none", which may well be a word of a reply."""


class ChatModel:
    """Sends chat messages to any OpenAI-compatible server, and returns the reply's text. It is safe in threads.

    Args:
        model: The model's name on that server.
        base_url: Such as `http://127.0.0.1:8000/v1`; by default `OPENAI_BASE_URL`. Photos are sent there.
        api_key: By default `OPENAI_API_KEY`, if that is set.
        timeout: Seconds to wait for one reply.
        max_retries: After a timeout, a lost connection, a 429 or a 5xx. The waits grow, and follow `Retry-After`.
        max_tokens: The longest reply. By default 256, which grows to 1,024 and 8,192 as replies need it.
        options: Further arguments of `chat.completions.create`, such as `temperature` or `extra_body`.
    """

    def __init__(
        self,
        model: str,
        base_url: str | None = None,
        *,
        api_key: str | None = None,
        timeout: float = 120,
        max_retries: int = 3,
        max_tokens: int | None = None,
        **options: Any,
    ) -> None:
        if not find_spec("openai"):
            raise InputError('ChatModel needs the package openai: pip install ".[chat]"')
        from openai import OpenAI

        url = urlsplit(base_url or os.environ.get("OPENAI_BASE_URL", ""))
        if url.scheme not in ("http", "https") or not url.hostname:
            raise InputError(f"{model}: give its server as base_url (--base-url), such as http://127.0.0.1:8000/v1")
        key, query = (api_key or os.environ.get("OPENAI_API_KEY", "")).strip(), dict(parse_qsl(url.query))
        if not (key.isascii() and key.isprintable()):
            raise InputError("The API key holds a line break, or a character that isn't ASCII.")
        self.model, self.server = model, f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
        self._secrets = [text for text in (key, url.password or "", *query.values()) if text]
        self._client = OpenAI(
            base_url=url._replace(query="").geturl(),
            default_query=query,
            api_key=key or "none",
            timeout=timeout,
            max_retries=max_retries,
        )
        self._options = options
        self._limits: Sequence[int] = (max_tokens,) if max_tokens else _TOKEN_LIMITS
        self._limit_name, self._takes_schema = "max_tokens", True

    def __repr__(self) -> str:
        return f"{self.model} at {self.server}"

    def __call__(self, messages: Sequence[Message], schema: dict[str, Any] | None = None) -> str:
        """The reply to `messages`. A server that can do so holds it to the JSON `schema`."""
        limits = self._limits
        for limit in limits:
            choice = self._first_choice(self._complete(messages, schema, limit))
            if not isinstance(text := choice.message.content or "", str):
                text = "".join(part.get("text", "") for part in text if isinstance(part, dict))
            if choice.finish_reason != "length":
                break
            if _loops(text):
                said = " ".join(self._redacted(text).split())[:200]
                raise BadReplyError(
                    f"{self}: the reply repeats itself without end; try a larger model. It said: {said!r}"
                )
        else:
            raise BadReplyError(f"{self}: the reply was cut off at {limit:,} tokens; give ChatModel more max_tokens")
        self._limits = limits[limits.index(limit) :]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise BadReplyError(f"{self}: refused: {self._redacted(str(choice.message.refusal or 'content filter'))}")
        return self._redacted(text, _SHORTEST_KEY)

    def _complete(self, messages: Sequence[Message], schema: dict[str, Any] | None, limit: int) -> Any:
        """Servers differ in their name for the token limit, and in taking a schema. An error says which applies."""
        import openai

        request: dict[str, Any] = {"model": self.model, "messages": messages, self._limit_name: limit}
        if schema and self._takes_schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        try:
            return self._client.chat.completions.create(**request | self._options)
        except openai.APIStatusError as error:
            cause = f"answered with HTTP {error.status_code}: {error.response.text}"
            is_refused = error.status_code in (400, 422)
            if is_refused and "max_tokens" in request and "max_completion_tokens" in cause:
                self._limit_name = "max_completion_tokens"
                return self._complete(messages, schema, limit)
            if is_refused and "response_format" in request and ("response_format" in cause or "schema" in cause):
                self._takes_schema = False
                return self._complete(messages, schema, limit)
        except openai.APITimeoutError:
            cause = f"timed out after {self._client.timeout} s, on each of {self._client.max_retries + 1} tries"
        except openai.APIConnectionError as error:
            cause = f"no connection: {error.__cause__ or error}"
        except (openai.OpenAIError, ValueError) as error:
            cause = f"its response is malformed: {error}"
        # Raised out here, so that it has no context: the library's errors hold the request, with its key.
        raise ChatError(f"{self}: {' '.join(self._redacted(cause).split())[:400]}")

    def _first_choice(self, completion: Any) -> Any:
        choices = getattr(completion, "choices", None)
        if not (isinstance(choices, list) and choices and hasattr(getattr(choices[0], "message", None), "refusal")):
            raise ChatError(f"{self}: its response is no chat completion: {self._redacted(str(completion))[:200]}")
        return choices[0]

    def _redacted(self, text: str, shortest: int = 4) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***") if len(secret) >= shortest else text
        return text


def _loops(text: str) -> bool:
    """Whether most of its phrases are repeats, or it ends in a short cycle. JSON's keys are too short to be phrases."""
    phrases = re.findall(r"\w[\w ']{11,}", text)
    return len(phrases) > 2 * len(set(phrases)) or (len(text) > 120 and text[-120:] in text[-200:-1])
