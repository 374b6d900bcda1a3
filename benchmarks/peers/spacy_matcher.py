"""Times spaCy's PhraseMatcher on the names and texts in a JSON file, and prints the seconds."""

import json
import sys
import time
from pathlib import Path

import spacy
from spacy.matcher import PhraseMatcher

jobs = json.loads(Path(sys.argv[1]).read_text())
language = spacy.blank("en")
matcher = PhraseMatcher(language.vocab, attr="LOWER")
for term, names in jobs["names"].items():
    matcher.add(term, list(language.tokenizer.pipe(names)))

seconds = {}
for corpus, texts in jobs["texts"].items():
    seconds[corpus] = []
    for _ in range(jobs["passes"]):
        start = time.perf_counter()
        for document in language.tokenizer.pipe(texts):
            matcher(document)
        seconds[corpus].append(time.perf_counter() - start)
print(json.dumps(seconds))
