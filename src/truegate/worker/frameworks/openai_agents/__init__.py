"""The OpenAI Agents SDK."""

from truegate.worker.frameworks.openai_agents.wrapper import Wrapper

__all__ = ["Wrapper"]
