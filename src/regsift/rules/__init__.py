"""Which sentences are rules, whose they are, their limits, and what changed between versions."""
