"""What HTML, DOCX and plain text have in common: styled paragraphs, grids and page breaks, in one stream.

Each of those readers makes such a flow. `structure.draft_of` finds its headings, lists, notes and tables.
"""
