"""Adds annotations to BioC documents, makes such documents of other records, and writes JSON."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain, count

import msgspec

from ontosense.formats import stand_off
from ontosense.formats.bioc import NAME, Layout, Node, read
from ontosense.formats.originals import Finished, Vocabulary


def collected(finished: Iterable[Finished], ontology: Vocabulary) -> tuple[Node, Iterator[Node]]:
    """What the first document's collection says of itself, and every document, annotated."""
    rest = iter(finished)
    first = [document for document in [next(rest, None)] if document]
    today = datetime.now(UTC).strftime("%Y%m%d")
    about: Node = {"source": "ontosense", "date": today, "key": "", "infons": {}}
    if first and (original := first[0].original) and original.format == NAME:
        about |= original.whole
    releases = dict(zip(ontology.resources, ontology.releases, strict=True))
    return about, (_annotated(document, releases) for document in chain(first, rest))


def write_json(finished: Iterable[Finished], ontology: Vocabulary) -> Iterator[str]:
    """One collection, with a document on each line."""
    about, nodes = collected(finished, ontology)
    about.pop("documents", None)
    yield msgspec.json.encode(about).decode().removesuffix("}") + ',"documents":['
    for place, node in enumerate(nodes):
        yield ",\n"[place == 0 :] + msgspec.json.encode(node).decode()
    yield "\n]}\n"


def _annotated(document: Finished, releases: dict[str, str]) -> Node:
    record, _, original = document
    node, pieces = original.part if original and original.format == NAME else _new(document)
    holders = list(_completed(node))
    taken = {str(it.get("id")) for one in holders for it in one["annotations"] + one["relations"]}
    free = (id_ for id_ in map(str, count(1)) if id_ not in taken)
    for start, end, terms, kind, found, assertion in stand_off.notes(document, NAME):
        after = bisect_right(pieces, start, key=lambda piece: piece.start)
        if not after or end > (piece := pieces[after - 1]).end:
            continue  # Words of two passages are no name.
        infons = {"type": kind, "identifier": "|".join(terms) or "-1"}
        infons |= {"name": found.name} if found else {}
        infons |= {"assertion": assertion} if assertion else {}
        if found:
            infons |= {"confidence": f"{found.confidence:g}", "annotator": "ontosense"}
            infons["release"] = f"{found.resource} {releases[found.resource]}".strip()
            infons |= {} if found.accepted else {"accepted": "false"}
        first, last = (piece.ruler.offset(at - piece.start) for at in (start, end))
        place = {"offset": piece.offset + first, "length": last - first}
        text = record.text[start:end]
        annotation = {"id": next(free), "infons": infons, "text": text, "locations": [place]}
        piece.node["annotations"].append(annotation)
    return node


def _new(document: Finished) -> Layout:
    record, _, original = document
    text, title_end = record.text, original.title_end if original else 0
    passages: list[Node] = [{"offset": 0, "text": text}]
    if 0 < title_end < len(text):
        passages = [
            {"infons": {"type": "title"}, "offset": 0, "text": text[:title_end]},
            {
                "infons": {"type": "abstract"},
                "offset": title_end + 1,
                "text": text[title_end + 1 :],
            },
        ]
    infons = {"name": record.name} if record.name else {}
    layout: Layout = read({"id": record.id, "infons": infons, "passages": passages}, {})[1].part
    return layout


def _completed(document: Node) -> Iterator[Node]:
    """Each part that can hold annotations, given the keys that other readers insist on."""
    passages = document["passages"] = document.get("passages") or [{"offset": 0}]
    sentences = [it for passage in passages for it in passage.setdefault("sentences", [])]
    for holder in (document, *passages, *sentences):
        holder.setdefault("infons", {})
        for annotation in holder.setdefault("annotations", []):
            _add_keys(annotation, id="", infons={}, text="", locations=[])
        for relation in holder.setdefault("relations", []):
            _add_keys(relation, id="", infons={}, nodes=[])
        yield holder


def _add_keys(node: Node, **defaults: object) -> None:
    for key, value in defaults.items():
        node.setdefault(key, value)
