"""One file an agent CLI, each with a module-level AGENT."""
