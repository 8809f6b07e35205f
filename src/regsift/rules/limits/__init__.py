"""From the words of a rule to its bounds, conditions and exceptions."""
