"""Companies, people, dates, amounts and percentages in text."""
