"""A fault in one record, which need not stop a batch."""

from pathlib import Path

from ontosense.errors import InputError


class BadRecordError(InputError):
    """Readers yield this in place of a record; their caller raises it or reports it."""

    def __init__(self, problem: str, path: Path, line: int, id_: str | None = None) -> None:
        super().__init__(problem, path, line)
        self.id = id_
