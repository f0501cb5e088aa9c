"""The pipelines for callers in any language: `askwell serve`, and the handler of Inference Endpoints."""

from askwell.serving.handler import EndpointHandler

__all__ = ["EndpointHandler"]
