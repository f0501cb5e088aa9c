"""Lets `trust_remote_code=True` find askwell's classes. It needs the package askwell to be installed."""
