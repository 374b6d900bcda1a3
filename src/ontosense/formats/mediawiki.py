"""A MediaWiki XML export, such as Wikipedia's. Each article is a term."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontosense.errors import did_you_mean
from ontosense.formats.files import Source
from ontosense.formats.wikitext import first_paragraph, visible
from ontosense.formats.xml_files import elements, root_name
from ontosense.records import Resource, Selection, Synonym, Term

_ARTICLE, _CATEGORY = "0", "14"
_REDIRECT = re.compile(r"(?i)\s*#REDIRECT\s*:?\s*\[\[([^\]|]+)")
_DISAMBIGUATION = re.compile(r"(?i)\{\{\s*(disambig(uation)?|dab)\s*[|}]|__DISAMBIG__")
# In an id, `+` would compose terms, and `,` and `|` would list them.
_IN_IDS = str.maketrans({" ": "_", "+": "%2B", ",": "%2C", "|": "%7C"})


class _Page(NamedTuple):
    site: str
    namespace: str
    title: str
    markup: str
    redirect: str
    categories: list[str]


def recognises(source: Source) -> bool:
    return root_name(source) == "mediawiki"


def read(source: Source, selection: Selection) -> Resource:
    site = ""
    terms: dict[str, Term] = {}
    redirects: dict[str, str] = {}
    articles: dict[str, list[str]] = defaultdict(list)
    subcategories: dict[str, list[str]] = defaultdict(list)
    for site, namespace, title, markup, redirect, categories in _pages(source):
        if namespace == _CATEGORY:
            title = _title(title.partition(":")[2])
            subcategories.setdefault(title, [])
            for category in categories:
                subcategories[category].append(title)
        elif redirect:
            redirects[title] = redirect
        elif not (title.endswith("(disambiguation)") or _DISAMBIGUATION.search(markup)):
            term = terms[title] = Term(f"{site}:{title.translate(_IN_IDS)}", title)
            term.definitions = list(filter(None, [first_paragraph(markup)]))
            for category in categories:
                articles[category].append(title)
    _add_synonyms(terms, redirects)
    for asked in selection.categories:
        category = _title(re.sub(r"(?i)^\s*category:", "", asked))
        if category not in (known := articles.keys() | subcategories.keys()):
            hint = did_you_mean(category, sorted(known))
            raise source.error(f"the export has no category {asked!r}.{hint}")
        under = _under(category, subcategories)
        for title in {title for each in under for title in articles.get(each, ())}:
            terms[title].groups.append(category)
    if not selection.categories:
        for term in terms.values():
            term.groups = [site]
    return Resource(site, [term for term in terms.values() if term.groups])


def _pages(source: Source) -> Iterator[_Page]:
    """The articles and category pages, at their last revision."""
    site, link = "Wikipedia", _category_link("Category")
    for line, element in elements(source, ("siteinfo", "page")):
        if element.tag == "siteinfo":
            site = re.sub(r"\W+", "", element.findtext("sitename", "")) or site
            link = _category_link(element.findtext("*/namespace[@key='14']") or "Category")
            continue
        if not (title := " ".join(element.findtext("title", "").split())):
            raise source.error("this page has no title.", line)
        guessed = _CATEGORY if title.startswith("Category:") else _ARTICLE
        if (namespace := element.findtext("ns", guessed).strip()) not in (_ARTICLE, _CATEGORY):
            continue
        markup = visible(element.findtext("revision[last()]/text", ""))
        in_markup, stated = _REDIRECT.match(markup), element.find("redirect")
        target = in_markup[1] if in_markup else "" if stated is None else stated.get("title", "")
        categories = [_title(name) for name in link.findall(markup)]
        yield _Page(site, namespace, title, markup, _title(target), categories)


def _category_link(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\[\[\s*(?:Category|{re.escape(word)})\s*:([^\[\]|]+)")


def _title(text: str) -> str:
    """A title as MediaWiki stores it, however a link spells it."""
    words = " ".join(text.replace("_", " ").split())
    return words[:1].upper() + words[1:]


def _add_synonyms(terms: dict[str, Term], redirects: dict[str, str]) -> None:
    by_link = {_title(title): term for title, term in terms.items()}
    for title, target in redirects.items():
        page, _, section = redirects.get(target, target).partition("#")
        if term := by_link.get(page.strip()):
            term.synonyms.append(Synonym(title, "related" if section else "exact"))
    for term in terms.values():
        names = [Synonym(term.name), *term.synonyms]
        bare = [name._replace(text=re.sub(r" \([^()]+\)$", "", name.text)) for name in names]
        term.synonyms = [name for name in dict.fromkeys(names + bare) if name.text != term.name]


def _under(category: str, subcategories: dict[str, list[str]]) -> set[str]:
    found, pending = {category}, [category]
    while pending:
        new = set(subcategories.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found
