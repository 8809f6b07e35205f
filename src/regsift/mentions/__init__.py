"""Companies, people, dates, amounts and percentages in text.

Each finder takes a plain string and gives mentions with offsets into it, in linear time.
"""
