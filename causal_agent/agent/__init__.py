"""The chat agent: what it remembers, how its answers are checked, and how they are shown."""
