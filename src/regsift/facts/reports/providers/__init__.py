"""Service providers by role: from lists, back covers and prose."""
