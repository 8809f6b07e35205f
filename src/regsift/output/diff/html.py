"""Changes as a self-contained page, with the two versions side by side."""

from regsift.output.diff import wording
from regsift.output.html import render_report
from regsift.output.wording import section_text
from regsift.rules.diff.model import Diff


def diff_html(diff: Diff) -> str:
    return render_report("diff.html", diff=diff, wording=wording, section_text=section_text)
