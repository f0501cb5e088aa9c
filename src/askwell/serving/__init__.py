"""The pipelines for callers in any language: `askwell serve`, and a handler for other hosts."""

from askwell.serving.handler import EndpointHandler

__all__ = ["EndpointHandler"]
