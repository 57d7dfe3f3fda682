"""List the links of pages, each with where it leads."""

from argparse import ArgumentParser, Namespace

from html_nesting_ls.api.linking import LinkLister, LinkRecord
from html_nesting_ls.cli.console import inert
from html_nesting_ls.cli.file_job import FileJob
from html_nesting_ls.cli.formats import format_named
from html_nesting_ls.cli.formats.json import array_items
from html_nesting_ls.cli.report import Report
from html_nesting_ls.cli.selection import Selection, add_file_arguments, add_site_arguments
from html_nesting_ls.cli.selector import add_selector_argument
from html_nesting_ls.workspace.files import TextFile
from html_nesting_ls.workspace.finding import Found, shown_path
from html_nesting_ls.workspace.site import Sites, read_page


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="(default: %(default)s)")
    add_selector_argument(parser, "only the links on or inside the elements that match")
    add_file_arguments(parser)
    add_site_arguments(parser)
    parser.set_defaults(max_problems=0)


def run(arguments: Namespace) -> int:
    return Listing(arguments).run(Selection(arguments)).status()


class Listing(FileJob):
    def __init__(self, arguments: Namespace) -> None:
        self._as_json = arguments.format == "json"
        super().__init__(format_named("json" if self._as_json else "concise"), arguments)
        self._lister = LinkLister(arguments.select or "")
        self._sites = Sites()

    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        report = Report(shown_path(found.path))
        site = self._sites.of(found.settings)
        document, page = read_page(file.text, found.path, found.settings.options_for(found.path))
        records = self._lister.records(report.path, document, page, site, site.page_url(found.path))
        report.text = array_items(records) if self._as_json else "".join(map(_line, records))
        return report


def _line(record: LinkRecord) -> str:
    url, target = record["url"], record["target"]
    leads = f" -> {target}" if target not in (None, url) else ""
    return inert(f"{record['path']}:{record['line']}:{record['column']}: {url}{leads}") + "\n"
