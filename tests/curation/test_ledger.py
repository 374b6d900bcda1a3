import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ontosense.curation import Ledger, LedgerError
from ontosense.errors import InputError
from ontosense.records import Record
from tests.curation.notes import NOTES, SEIZURE

READING = ("n1", 2, 9, SEIZURE)


def say(ledger, curator, right):
    ledger.decide(curator, *READING[:3], {SEIZURE: right})


def test_undoing_a_decision_restores_the_one_that_it_overruled(desk):
    ledger = desk.ledger
    say(ledger, "Ada", True)
    say(ledger, "Ada", False)
    say(ledger, "Bo", False)
    assert ledger.verdicts("Ada") == {READING: False}
    ledger.undo("Ada")
    assert (ledger.verdicts("Ada"), ledger.verdicts("Bo")) == ({READING: True}, {READING: False})
    ledger.undo("Ada")
    with pytest.raises(InputError, match="no decision to undo"):
        ledger.undo("Ada")


def test_a_name_in_another_case_or_spacing_is_the_same_curator(desk):
    for name in ("Zoé Li", " zoe\u0301  li"):
        say(desk.ledger, name, True)
    assert desk.ledger.totals().decisions == {"Zoé Li": 2}


def test_adding_documents_again_changes_nothing_and_a_changed_text_is_refused(desk):
    assert desk.add(NOTES) == 0
    with pytest.raises(InputError, match="already a document n1"):
        desk.add([Record("new", text="Myopia."), Record("n1", text="Other words.")])
    assert desk.ledger.documents() == NOTES


def test_a_removed_document_leaves_neither_text_nor_decisions_in_the_file(desk):
    say(desk.ledger, "Ada", True)
    desk.ledger.remove("n1")
    assert desk.ledger.totals().decisions == {}
    assert b"later ataxia" not in desk.ledger.path.read_bytes()


def test_only_its_owner_can_read_the_file(desk):
    assert stat.S_IMODE(desk.ledger.path.stat().st_mode) == 0o600


def test_reading_makes_no_file(tmp_path):
    assert Ledger(tmp_path / "new" / "a.sqlite").totals().documents == 0
    assert not list(tmp_path.iterdir())


def test_curators_who_write_at_once_lose_nothing(desk):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: say(Ledger(desk.ledger.path), name, True), "ABCD" * 3))
    assert desk.ledger.totals().decisions == dict.fromkeys("ABCD", 3)


def test_a_newer_or_damaged_file_is_refused_by_name(desk):
    with closing(sqlite3.connect(desk.ledger.path)) as base:
        base.execute("PRAGMA user_version = 99")
    with pytest.raises(LedgerError, match="newer version"):
        desk.ledger.totals()
    desk.ledger.path.write_text("not a database, " * 100)
    with pytest.raises(LedgerError, match=r"hp\.sqlite cannot be used"):
        desk.ledger.totals()


def test_the_empty_file_of_a_failed_first_write_is_read_without_writing(tmp_path):
    (path := tmp_path / "curation.sqlite").touch()
    assert (Ledger(path).documents(), path.stat().st_size) == ([], 0)
