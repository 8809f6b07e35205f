"""Small DOCX files for tests, from the XML of their parts."""

import io
import zipfile

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
_ROLES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    """`content` is the XML of runs, or plain text."""
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def _links(targets):
    links = "".join(f'<Relationship Type="{_ROLES}/{role}" Target="{to}"/>' for role, to in targets.items())
    return f'<Relationships xmlns="{_PACKAGE}">{links}</Relationships>'


def make_docx(*body, prolog="", namespace=NAMESPACE, **parts):
    """`parts` holds the content of styles, numbering, footnotes or endnotes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", _links({"officeDocument": "word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", _links({name: f"{name}.xml" for name in parts}))
        for name, xml in {"document": f"<w:body>{''.join(body)}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f'{prolog}<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>')
    return file.getvalue()
