"""What the commands that run in blocks share: `--scheduler`, `--out`, and resuming."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ontosense.cli.output import tell
from ontosense.distribution import Runner
from ontosense.errors import InputError
from ontosense.index import Index
from ontosense.store import is_full_disk, needing_room, replacing

SchedulerOption = Annotated[
    str | None, Parameter(help="The address of a Dask scheduler, to work on its cluster.")
]
OutOption = Annotated[
    Path | None,
    Parameter(help="A file to write, such as a .parquet table. A stopped run then resumes."),
]


@contextmanager
def running(
    index: str | None, scheduler: str | None, out: Path | None, aspect: str | None = None
) -> Iterator[Runner]:
    runner = Runner(Index.open(index), scheduler, out, aspect)
    try:
        with needing_room(out) if out else nullcontext(), runner:
            yield runner
    except Exception as error:
        if is_full_disk(error) and runner.folder and runner.folder.exists():
            tell(
                f"Finished blocks are in {runner.folder}. Make room and run again, or delete them."
            )
        raise
    if runner.resumed:
        tell(f"Resumed: an earlier run had finished {runner.resumed:,} of the blocks.")


def file_named(out: Path | None) -> Path | None:
    """None for standard output."""
    if out is None or str(out) == "-":
        return None
    if out.is_dir() or not out.parent.is_dir():
        raise InputError("--out needs the name of a file, in a folder that exists.", out)
    return out


def is_parquet(out: Path) -> bool:
    return out.suffix.lower() == ".parquet"


@contextmanager
def printing_to(path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
        redirect_stdout(file),
    ):
        yield
