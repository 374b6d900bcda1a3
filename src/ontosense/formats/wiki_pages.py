"""The pages of a MediaWiki XML export, each at its latest revision."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontosense.formats.files import Source
from ontosense.formats.wikitext import link_target
from ontosense.formats.xml_files import elements

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

ARTICLE, FILE, CATEGORY = "0", "6", "14"


class Site:
    """What an export says of its wiki."""

    def __init__(self, info: "Element | None" = None) -> None:
        self.name = "Wikipedia"
        self.namespaces = {"file": FILE, "image": FILE, "category": CATEGORY}
        """Their keys, by name in lower case. The English names hold on every wiki."""
        self._keeps_case = False
        if info is not None:
            self.name = re.sub(r"\W+", "", info.findtext("sitename", "")) or self.name
            self._keeps_case = info.findtext("case") == "case-sensitive"
            for space in info.iter("namespace"):
                self.namespaces[(space.text or "").casefold()] = space.get("key", ARTICLE)
        self.unshown = {name for name, key in self.namespaces.items() if key in (FILE, CATEGORY)}
        """The namespaces whose links are no part of a page's prose."""

    def namespace_of(self, title: str) -> str:
        space, colon, _ = title.partition(":")
        return self.namespaces.get(space.strip().casefold(), ARTICLE) if colon else ARTICLE

    def title(self, link: str) -> str:
        """The title that a link leads to, without its section."""
        title = link_target(link).partition("#")[0].rstrip()
        capital = title[:1].upper()
        return title if self._keeps_case or len(capital) > 1 else capital + title[1:]


@dataclass(slots=True)
class Page:
    site: Site
    title: str
    namespace: str = ""
    redirect: str | None = None
    """Empty for a redirect whose target the export leaves to the markup."""
    markup: str = ""
    is_wikitext: bool = True
    timestamp: str = ""

    def take_if_later(self, revision: "Element") -> None:
        timestamp = revision.findtext("timestamp", "").strip()
        if timestamp >= self.timestamp and revision.find("text[@deleted]") is None:
            self.markup, self.timestamp = revision.findtext("text", ""), timestamp
            self.is_wikitext = revision.findtext("model", "wikitext").strip() == "wikitext"


def pages(source: Source) -> Iterator[Page]:
    """A page's history can be of any length and in either order, so it is never held whole."""
    site, page = Site(), None
    for line, element in elements(source, ("siteinfo", "title", "ns", "redirect", "revision")):
        text = " ".join((element.text or "").split())
        if element.tag == "siteinfo":
            site = Site(element)
        elif element.tag == "title" and text:
            if page:
                yield page
            page = Page(site, text)
        elif not page or element.tag == "title" or (element.tag == "ns" and page.namespace):
            raise source.error("this page has no title.", line)
        elif element.tag == "ns":
            page.namespace = text
        elif element.tag == "redirect":
            page.redirect = element.get("title", "")
        else:
            page.take_if_later(element)
    if page:
        yield page
