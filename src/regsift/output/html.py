"""Self-contained HTML reports. A report's template lies in `templates/` and extends `base.html`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from regsift import __version__
from regsift.output.wording import counted, page_ranges

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parent / "templates"


def template_environment(*folders: Path) -> "Environment":
    """Templates from the folders, then the shared ones. All that they print is escaped."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: "" if value is None else value,
    )
    environment.globals["version"] = __version__
    environment.filters.update(counted=counted, page_ranges=page_ranges, thousands="{:,}".format)
    return environment


_reports = cache(template_environment)


def render_report(template: str, **context: object) -> str:
    return _reports().get_template(template).render(context)
