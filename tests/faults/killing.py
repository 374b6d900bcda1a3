"""Run as a program: kills `build`, `train` and first searches at random moments.

Each victim is a fork of this warmed-up process, so that a kill lands in the work and not in the
imports. After each, the index must open whole and score as the old one or the new one does.
"""

import json
import os
import random
import shutil
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from ontosense import Index
from ontosense.cli import run
from ontosense.home import noise_folder
from tests.clinic import ITEMS, write_clinic

QUERY = ["Cataract", "Seizure"]


def state_of(index):
    index.verify()
    return index.search(QUERY), index.annotate("cataract, seizure and myopia")


def timed_fork(command, kill_after=None):
    started = time.perf_counter()
    if not (child := os.fork()):
        os._exit(run(command))
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    status = os.waitpid(child, 0)[1]
    assert os.WIFSIGNALED(status) or os.WEXITSTATUS(status) == 0
    return time.perf_counter() - started, os.WIFSIGNALED(status)


def write_changes(folder):
    """A corpus to build from, and gold to train on, that each change the clinic's index."""
    (more := folder / "more.tsv").write_text(f"{ITEMS}D:6\tNew\tHP:0000210\n")
    judged = {"start": 0, "end": 8, "terms": ["HP:0000210"]}
    records = [
        {"id": str(at), "text": "cataract of a river", "mentions": [judged | {"accepted": at < 2}]}
        for at in range(9)
    ]
    (gold := folder / "gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    return more, gold


def main(folder, rounds):
    ontology, items = write_clinic(folder)
    more, gold = write_changes(folder)
    old, place = Index.build(ontology, items), folder / "index"
    commands = {
        "build": ["build", place, "--ontology", ontology, "--items", more],
        "train": ["train", gold, "--index", place],
        "search": ["search", *QUERY, "--index", place],
    }
    chance, outcomes = random.Random(0), Counter()
    for name, words in commands.items():
        command = list(map(str, words))
        old.save(place)
        assert run(command) == 0
        allowed = state_of(old), state_of(Index.open(place))

        def reset():
            old.save(place)
            shutil.rmtree(noise_folder(), ignore_errors=True)

        reset()
        duration, _ = timed_fork(command)
        for _ in range(rounds):
            reset()
            _, killed = timed_fork(command, chance.uniform(0, 1.1 * duration))
            assert state_of(Index.open(place)) in allowed
            outcomes[name] += killed
        old.save(place)
        assert len(list(place.glob("ontosense-generation-*"))) == 1
    (folder / "kills.json").write_text(json.dumps(outcomes))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
