"""The hybrid ranker of Proux, Roux, Sándor and Perez (2017), with spaCy as its parser."""
