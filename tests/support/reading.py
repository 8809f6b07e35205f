"""Short ways to read a made-up document and to look at the result."""

from regsift.document import read_bytes


def read(content, name="sample"):
    return read_bytes(content if isinstance(content, bytes) else content.encode(), name)


def sentences(document):
    return [sentence.text for sentence in document.sentences]


def sentence_with(document, words):
    [found] = [sentence for sentence in document.sentences if words in sentence.text]
    return found


def outline(document):
    return [(block.kind, block.text) for block in document.blocks]


def headings(document):
    return [block.text for block in document.blocks if block.kind == "heading"]


def rows(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def column_headings(cell):
    return [heading.text for heading in cell.headings]
