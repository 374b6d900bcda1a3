import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ontosense import Index, InputError, UnreadableIndexError
from ontosense.store import MANIFEST
from tests.suggestions.registry import entries, write_records


@pytest.fixture
def folder(clinic, tmp_path):
    clinic.save(tmp_path / "index")
    return tmp_path / "index"


@pytest.fixture
def other(clinic):
    return Index.build(clinic.path.parent / "hp.obo")


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_reader_keeps_the_generation_that_it_opened(folder, other, clinic):
    reader = Index.open(folder)
    other.save(folder)
    assert reader.search("Cataract") == clinic.search("Cataract")
    assert Index.open(folder).item_ids == []
    assert len(list(folder.glob("*generation*"))) == 1


def test_readers_always_find_a_whole_index_while_it_is_replaced(folder, other, clinic):
    def use(turn):
        (other if turn % 8 else clinic).save(folder) if turn % 4 == 0 else None
        return len(Index.open(folder).item_ids)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(use, range(100))) <= {0, 5}


def test_reading_never_writes_to_the_index(folder):
    before = files(folder)
    Index.open(folder).search("cataracts")
    assert files(folder) == before


def test_a_full_disk_leaves_the_old_index_whole(folder, other, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = files(folder)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        other.save(folder)
    assert files(folder) == before


def test_a_killed_build_leaves_the_old_index_whole_and_the_next_cleans_up(folder, clinic, tmp_path):
    script = (
        "import os, sys, ontosense; os.fsync = os._exit;"
        "ontosense.Index.open(sys.argv[1]).save(sys.argv[2])"
    )
    for target in (folder, tmp_path / "new"):
        assert subprocess.run([sys.executable, "-c", script, folder, target]).returncode != 0
        Index.open(folder).verify()
        clinic.save(target)
        assert len(list(target.glob("*generation*"))) == 1


def test_a_folder_that_is_not_an_index_is_never_touched(clinic, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for target in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(InputError, match="not an index"):
            clinic.save(target)
    assert list(tmp_path.iterdir()) == [tmp_path / "thesis.txt"]


@pytest.mark.parametrize("harm", ["cut", "flip", "delete"])
def test_damage_to_any_file_is_refused(folder, harm):
    for path, content in files(folder).items():
        if path.name.startswith("."):
            continue
        path.unlink()
        if harm != "delete":
            path.write_bytes(
                content[:-9] if harm == "cut" else bytes([~content[0] & 255]) + content[1:]
            )
        with pytest.raises(UnreadableIndexError, match="damaged"):
            Index.open(folder).verify()
        path.write_bytes(content)


def test_a_damaged_part_is_refused_when_a_search_needs_it(folder):
    (part,) = folder.glob("*/items.bin")
    part.write_bytes(part.read_bytes()[::-1])
    with pytest.raises(UnreadableIndexError, match=r"items\.bin fails its checksum"):
        Index.open(folder).search("Cataract")


def test_an_index_from_a_newer_version_says_so(folder):
    (folder / MANIFEST).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(UnreadableIndexError, match="newer version"):
        Index.open(folder)


def test_an_index_of_format_1_keeps_opening():
    """tests/stored/format-1 is tests/clinic.py, with one definition, as built and trained by
    0.1.0. Never rewrite it."""
    index = Index.open(Path(__file__).with_name("stored") / "format-1")
    index.verify()
    assert index.provenance.items == 5
    assert index.annotator.reader.judge.thresholds.window == 3
    assert index.search("HP:0000210+HP:0000400").terms == ["HP:0000210+HP:0000400"]
    hits = index.search("D:1", top=2, method="resnik:best-pairs:mean").hits
    assert [hit.score for hit in hits] == [0.75, 0.25]
    assert index.search("D:1").hits[0].id == "D:1"
    assert index.annotate("cataracts", senses="cosine").terms == ["HP:0000210"]


def test_an_older_index_makes_its_lexicon_once_and_keeps_it_outside(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOSENSE_HOME", str(tmp_path))
    stored = Path(__file__).with_name("stored") / "format-1"
    first = Index.open(stored).annotate("cloudy lenses", senses="none")
    (part,) = tmp_path.glob("lexicons/*/*/lexicon.bin")
    made = part.stat().st_ino, part.stat().st_mtime_ns
    assert Index.open(stored).annotate("cloudy lenses", senses="none") == first
    assert (part.stat().st_ino, part.stat().st_mtime_ns) == made
    part.write_bytes(part.read_bytes()[::-1])
    assert Index.open(stored).annotate("cloudy lenses", senses="none") == first
    assert first.terms == ["HP:0000210"]


def test_indexes_of_format_2_keep_opening():
    """tests/stored/format-2 holds every kind of part, as 0.2.0 wrote them. Never rewrite it."""
    stored = Path(__file__).with_name("stored") / "format-2"
    genes, go, registry = (Index.open(stored / name) for name in ("genes", "go", "registry"))
    for index in genes, go, registry:
        index.verify()
        assert index.format_version == 2
    hit = genes.search("wobbly gait").hits[0]
    assert (hit.name, hit.disease.id, hit.onset) == ("FALL2", "OMIM:3", ("Adult onset",))
    assert 0.25 < hit.probability < 1
    assert genes.search("MP:2").hits[0].name in ("LENS1", "BOTH4")
    assert genes.annotate("a milky eye").terms == ["HP:0000210"]
    assert go.search("binding").aspect == "molecular_function"
    assert "A:2" in registry.suggest("Enumerates comets.").terms
    assert "A:2" in [term.id for term in registry.info("stargazer").terms]


def test_an_index_with_its_mapped_terms_keeps_opening(tmp_path):
    """tests/stored/format-2/mapped is as 0.3.0 wrote it. Never rewrite it."""
    index = Index.open(Path(__file__).with_name("stored") / "format-2" / "mapped")
    index.verify()
    stargazer = index.item_ids.index("stargazer")
    assert index.scores([["X:1"]])[0, stargazer] == pytest.approx(-0.523, abs=1e-3)
    trained, _ = index.train(write_records(tmp_path / "gold.jsonl", entries(150)))
    sky, plant = trained.scores([["X:1"], ["X:2"]])[:, stargazer]
    assert (sky, plant) == pytest.approx((0.058, -0.385), abs=2e-3)
