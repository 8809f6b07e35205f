"""Holdings, rule books, and the check of one against the other."""
