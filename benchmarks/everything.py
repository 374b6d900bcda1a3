"""Every feature through the library, the command line and HTTP, on small and large inputs.

uv run python benchmarks/everything.py [--only WORD] [--keep FOLDER]

The last column is the slower interface's time over what it should be: the library's time, plus that
interface's floor (a process that searches, or a request that does nothing).
"""

import argparse
import json
import os
import tempfile
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

import numpy as np
from gold_sets import MESH, gold_file, records_of
from measuring import DATA, ONTOSENSE, duration, print_table, timed, whole_process
from server import serving

from ontosense import Index, Record, evaluation
from ontosense.significance import draw_independent

TAXA, REGISTRY = DATA / "phenoscape", DATA / "registry"
BUILDS = {
    "go": ([DATA / "go/go-2019-01-27.obo.gz"], [DATA / "go/goa_human-2019-01.gaf.gz"]),
    "uberon-pato": (
        [TAXA / f"{name}.obo.gz" for name in ("uberon-basic", "pato", "bspo-base")],
        [TAXA / "taxon_profiles.tsv.gz"],
    ),
    "mesh": (MESH, []),
    "tools": ([REGISTRY / "EDAM_1.25.owl.gz"], [REGISTRY / "biotools_curated.jsonl.gz"]),
}
LINE = "A girl with widely spaced eyes, low tone and seizures, but no ataxia."
ABOUT = "Aligns RNA-seq reads to a genome, and counts them for each gene."
LONGEST_BODY = 200_000


class Case(NamedTuple):
    feature: str
    index: str
    input: str
    library: Callable[[Index], object]
    command: list
    route: str = ""
    body: dict | None = None


def written(folder, name, lines):
    (folder / name).write_text("".join(f"{line}\n" for line in lines))
    return folder / name


def drawn(index, size, count=1):
    corpus = index.corpus
    rows = draw_independent(corpus.items.terms, size, count, seed=9).terms.tolist()
    return [[corpus.ontology.id_of(corpus.hierarchy.key(term)) for term in row] for row in rows]


def some_items(index, count):
    annotated = np.flatnonzero(index.corpus.items.terms.sizes)
    chosen = np.random.default_rng(9).choice(annotated, count, replace=False)
    return [index.item_ids[at] for at in chosen.tolist()]


def searches(name, index, folder):
    for size in (1, 10, 500):
        (terms,) = drawn(index, size)
        what, body = f"{size} term{'s' * (size > 1)}", {"terms": terms}
        search = ["search", *terms]
        yield Case("search", name, what, lambda it, q=terms: it.search(q), search, "search", body)
    a, b = some_items(index, 2)
    compare, body = ["compare", a, b], {"a": a, "b": b}
    yield Case("compare", name, "2 items", lambda it: it.compare(a, b), compare, "compare", body)
    ids = some_items(index, 2000)
    listed = ["matrix", "--items", written(folder, f"{name}.txt", ids)]
    matrix, near = [*listed, "--out", folder / "m.npy"], [*listed, "--neighbours", 10]
    yield Case("matrix", name, "2,000 items", lambda it: it.matrix(ids, ids), matrix)
    near += ["--out", folder / "near.parquet"]
    yield Case("neighbours", name, "2,000 items", lambda it: it.neighbours(10, ids), near)
    enrich = ["enrich", written(folder, f"{name}-few.txt", ids[:200])]
    yield Case("enrich", name, "200 items", lambda it: it.enrich(ids[:200]), enrich)


def clinical(hpo, folder):
    many, (terms,) = drawn(hpo, 10, 2000), drawn(hpo, 10)
    records = [Record(str(at), terms=own) for at, own in enumerate(many)]
    lines = (json.dumps({"id": it.id, "terms": it.terms}) for it in records)
    batch = ["search", "--queries", written(folder, "q.jsonl", lines), "--format", "jsonl"]
    yield Case("search", "hpo", "2,000 queries", lambda it: list(it.search_many(records)), batch)
    genes = sorted(hpo.search(terms, top=400).hits, key=lambda hit: hit.id)
    genes = [hit.genes[0] for hit in genes if hit.genes][:40]
    variants = {
        "explained": ({"explain": True}, ["--explain"]),
        "among 40 genes": ({"among": genes}, ["--among", written(folder, "genes.txt", genes)]),
    }
    for what, (options, words) in variants.items():
        command, body = ["search", *terms, *words], {"terms": terms, **options}
        yield Case(
            "search",
            "hpo",
            what,
            lambda it, o=options: it.search(terms, **o),
            command,
            "search",
            body,
        )
    by_text = ["search", LINE], "search", {"text": LINE}
    yield Case("search", "hpo", "one line of text", lambda it: it.search(LINE), *by_text)
    yield Case(
        "info",
        "hpo",
        "a term",
        lambda it: it.info(terms[0]),
        ["info", terms[0]],
        f"terms/{terms[0]}",
    )
    ids = some_items(hpo, 500)
    clusters = ["matrix", "--items", written(folder, "few.txt", ids), "--clusters", 8]
    yield Case("clusters", "hpo", "500 items", lambda it: it.clusters(8, ids), clusters)
    cases = DATA / "cases/dev.jsonl.gz"
    train = ["train", cases, "--out", folder / "trained"]
    yield Case("train", "hpo", "1,276 cases", lambda it: it.train(cases), train)
    gold = gold_file("hpo_bc8_train")
    yield Case(
        "evaluate",
        "hpo",
        "1,716 notes",
        lambda it: evaluation.evaluate_mentions(it, [gold]),
        ["evaluate", "mentions", gold],
    )


def texts(folder):
    book = "\n".join(record.text for record in records_of(gold_file("craft_CL_train")))[:2_000_000]
    chapter = book[:LONGEST_BODY]
    for name in ("hpo", "mesh", "go"):
        for what, text in ("one line", LINE), ("a chapter", chapter), ("a book", book):
            path = written(folder, f"{len(text)}.txt", [text])
            command = ["annotate", "--documents", path, "--format", "jsonl"]
            request = ("annotate", {"text": text}) if len(text) <= LONGEST_BODY else ()
            yield Case("annotate", name, what, lambda it, t=text: it.annotate(t), command, *request)
    one = ["suggest", ABOUT], "suggest", {"text": ABOUT}
    yield Case("suggest", "tools", "one line", lambda it: it.suggest(ABOUT), *one)
    path = REGISTRY / "biotools_unlabelled.jsonl.gz"
    entries, command = records_of(path), ["suggest", "--documents", path, "--format", "jsonl"]
    yield Case(
        "suggest", "tools", "7,589 entries", lambda it: list(it.suggest_many(entries)), command
    )


def ask(connection, route, body):
    connection.request("POST" if body else "GET", f"/api/{route}", body and json.dumps(body))
    answer = connection.getresponse()
    content = answer.read()
    assert answer.status == 200, content


def repeated(work):
    """The median time after one run to warm up: of many runs if they are quick."""
    work()
    once, _ = timed(lambda _: work(), [0])
    return once if once > 1 else timed(lambda _: work(), range(min(int(0.5 / once) + 2, 50)))[0]


def process(*words):
    command = [ONTOSENSE, *map(str, words)]
    first = whole_process(command)
    return min(whole_process(command) for _ in range(1 if first[0] > 2 else 3))


def built(folder):
    rows = []
    for name, (ontologies, items) in BUILDS.items():
        if not (folder / name).exists():
            files = [("--ontology", it) for it in ontologies] + [("--items", it) for it in items]
            words = ["build", folder / name, *(word for pair in files for word in pair)]
            seconds, megabytes = whole_process([ONTOSENSE, *map(str, words)])
            rows.append((name, duration(seconds), f"{megabytes:,.0f} MB"))
    print_table(("`build`", "Time", "Peak memory"), rows)
    return {"hpo": "hpo"} | {name: folder / name for name in BUILDS}


def over_http(cases, paths):
    """The time of a request that does nothing, and that of each case with a route."""
    with serving(*(word for path in paths for word in ("--index", str(path)))) as port:
        connection = HTTPConnection("127.0.0.1", port)

        def seconds(case):
            body = case.body and case.body | {"index": case.index}
            return repeated(partial(ask, connection, case.route, body)) if case.route else None

        # Twice, as a server that has just started is also warming its indexes.
        requests = [[seconds(case) for case in cases] for _ in range(2)][-1]
        return repeated(partial(ask, connection, "health", None)), requests


def measure(folder, only):
    paths = built(folder)
    indexes = {name: Index.open(path) for name, path in paths.items()}
    cases = [
        *(
            it
            for name in ("hpo", "go", "uberon-pato")
            for it in searches(name, indexes[name], folder)
        ),
        *clinical(indexes["hpo"], folder),
        *texts(folder),
    ]
    cases = [it for it in cases if only in " ".join(it[:3])]
    libraries = [repeated(partial(it.library, indexes[it.index])) for it in cases]
    commands = [process(*it.command, "--index", paths[it.index]) for it in cases]
    # The lowest of many, as a floor that happened to be slow would hide the gaps.
    start_up, _ = min(process("search", "HP:0001166", "HP:0001083") for _ in range(3))
    round_trip, requests = over_http(cases, paths.values())
    rows = []
    for case, library, (whole, megabytes), request in zip(
        cases, libraries, commands, requests, strict=True
    ):
        gap = max(whole / (library + start_up), (request or 0) / (library + round_trip))
        times = duration(library), duration(whole), f"{megabytes:,.0f} MB"
        rows.append((*case[:3], *times, duration(request) if request else "", f"{gap:.1f}x"))
    print(f"The floors are {duration(start_up)} and {duration(round_trip)}.\n")
    header = "Feature", "Index", "Input", "Library", "Command", "Its memory", "HTTP", "Gap"
    print_table(header, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="Time the rows that hold these words.")
    parser.add_argument("--keep", type=Path, help="Keep the indexes here, for the next run.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        os.environ["ONTOSENSE_HOME"] = str(folder / "home")
        measure(folder, options.only)


if __name__ == "__main__":
    main()
