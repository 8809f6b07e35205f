"""Small PDFs for tests. Places are in points from the top left of an A4 page."""

import io
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
BOLD = "Helvetica-Bold"


@dataclass
class Text:
    text: str
    x: float = 72
    y: float = 150
    font: str = "Helvetica"
    size: float = 10

    def __call__(self, canvas):
        canvas.setFont(self.font, self.size)
        canvas.drawString(self.x, HEIGHT - self.y, self.text)


def lines(*texts, x=72, y=150, leading=12, **style):
    """Lines one under the other. An empty one leaves a gap."""
    return [Text(text, x, y + index * leading, **style) for index, text in enumerate(texts) if text]


def stroke(x0, y0, x1, y1):
    return lambda canvas: canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)


def make_pdf(*pages, **options):
    """Each page is a list of `Text` and of other functions that draw on a canvas."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
