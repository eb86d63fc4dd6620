"""A compiled LangGraph graph, a LangChain agent or any other Runnable, as one conversation.

Only `langchain_core` is sure to be installed, so the other packages' classes are known by name.
"""

from truegate.worker.frameworks.langchain.conversation import Wrapper

__all__ = ["Wrapper"]
