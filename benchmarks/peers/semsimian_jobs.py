"""semsimian's side of benchmarks/similarity.py: groupwise Jaccard, over given closures."""

import json
import sys
import time
from pathlib import Path
from statistics import median

from semsimian import Semsimian

jobs = json.loads((Path(sys.argv[1]) / "jobs.json").read_text())
closures = jobs["closures"]
triples = [(id, "is_a", term) for id, terms in closures.items() for term in terms]
engine = Semsimian(spo=triples, predicates=["is_a"])
queries = [id for id in closures if id not in jobs["items"]]
engine.jaccard_similarity(queries[0], queries[0])  # The first call builds its closure table.
taken = []
for query in queries:
    start = time.perf_counter()
    scores = [engine.jaccard_similarity(query, item) for item in jobs["items"]]
    taken.append(time.perf_counter() - start)
print(json.dumps({"seconds": median(taken), "values": scores}))
