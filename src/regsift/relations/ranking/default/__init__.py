"""The default ranker: an expected rating, weighed by the chance that the link is valid."""
