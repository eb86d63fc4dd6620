"""pydantic-ai."""

from truegate.worker.frameworks.pydantic_ai.wrapper import Wrapper

__all__ = ["Wrapper"]
