"""Rule books: limits in a form that a person can edit and a program can test."""
