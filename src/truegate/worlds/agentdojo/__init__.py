"""AgentDojo's suites as worlds and scenarios. Its package is imported only when one is named."""
