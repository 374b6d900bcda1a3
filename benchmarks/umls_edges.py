"""How a UMLS build's peak memory grows with MRREL's rows. See docs/ontology-formats.md."""

import argparse
import random
import shutil
import tempfile
from itertools import chain, islice
from pathlib import Path

import large_inputs
from measuring import ONTOSENSE, print_table, whole_process

ROWS_PER_CONCEPT = 20


def repeats(rows, concepts, rng):
    """The same edges from two more sources, and then siblings."""
    for source in ("NCI", "SNOMEDCT_US"):
        yield from (row.replace("|MSH|MSH|", f"|{source}|{source}|") for row in rows)
    while True:
        yield from _both_ways(rng.randrange(concepts), rng.randrange(concepts), "SIB", "", "")


def new_edges(rows, concepts, rng):
    """Edges of 200 relations between random concepts."""
    while True:
        one, other, label = rng.randrange(concepts), rng.randrange(concepts), rng.randrange(200)
        yield from _both_ways(one, other, "RO", f"has_{label}", f"{label}_of")


def _both_ways(one, other, kind, there, back):
    for first, second, label in ((one, other, there), (other, one, back)):
        yield f"C{first:07}|A1|SCUI|{kind}|C{second:07}|A2|SCUI|{label}|R1||MSH|MSH|||N||\n"


def measured(name, folder, rows):
    index = folder.with_name("index")
    _, peak = whole_process([ONTOSENSE, "build", str(index), "--ontology", str(folder)])
    shutil.rmtree(index)
    return [name, f"{rows:,}", f"{peak:,.0f} MB"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--concepts", type=int, default=300_000)
    concepts = parser.parse_args().concepts
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "umls"
        large_inputs.write_umls(folder, concepts)
        rows = (folder / "MRREL.RRF").read_text().splitlines(keepends=True)
        measured("Compile the kernels", folder, len(rows))
        table = [measured("As in scale.py", folder, len(rows))]
        wanted = ROWS_PER_CONCEPT * concepts
        for name, more in (("With repeats and siblings", repeats), ("With new edges", new_edges)):
            with (folder / "MRREL.RRF").open("w") as file:
                file.writelines(islice(chain(rows, more(rows, concepts, random.Random(0))), wanted))
            table.append(measured(name, folder, wanted))
        print_table(["MRREL", "Rows", "Peak memory"], table)


if __name__ == "__main__":
    main()
