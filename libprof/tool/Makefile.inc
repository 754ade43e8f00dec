tool_sources =
