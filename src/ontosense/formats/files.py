"""Opens files as text. Every fault of reading becomes an `InputError` here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TextIO

from ontosense.errors import InputError, OntosenseError

LONGEST_LINE = 1 << 28
_BLOCK = 1 << 16
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


class Source:
    """An open file. Its `head` can be examined freely; the whole can be read once."""

    def __init__(self, path: Path, stream: TextIO) -> None:
        self.path = path
        self.unended_line = 0
        """The last line's number, once it has been reached, if it lacks a line break."""
        self._stream = stream
        self._lines_read = 0
        self.head = self._read_block()
        """The first lines, kept so that a pipe can be recognised without being reopened."""

    @cached_property
    def head_lines(self) -> list[str]:
        return _split(self.head)

    def blocks(self) -> Iterator[str]:
        """The text exactly as it is in the file, in pieces of whole lines."""
        return chain([self.head], iter(self._read_block, ""))

    def text(self) -> str:
        return "".join(self.blocks())

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number, and its text without the line break."""
        return enumerate(chain.from_iterable(map(_split, self.blocks())), 1)

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(problem, self.path, line)

    def _read_block(self) -> str:
        try:
            block = self._stream.read(_BLOCK) + self._stream.readline(LONGEST_LINE)
        except EOFError:
            raise self.error("the compressed file is cut off. Fetch it again.") from None
        except Exception as error:  # Each decompressor raises a class of its own.
            raise self.error(f"the file is damaged or cannot be read ({error}).") from None
        if not block:
            return block
        if (fault := _first_fault(block)) is not None:
            raise self.error(
                "this is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, as 'CSV UTF-8').",
                self._lines_read + block.count("\n", 0, fault) + 1,
            )
        self._lines_read += block.count("\n")
        if block[-1] not in "\r\n":
            self.unended_line = self._lines_read + 1
            if len(block) >= _BLOCK + LONGEST_LINE:
                raise self.error(
                    f"a line may hold at most {LONGEST_LINE:,} characters.", self.unended_line
                )
        return block


def _first_fault(block: str) -> int | None:
    """Where the first undecodable byte is, or the first NUL, which no text holds."""
    try:
        if not block.isascii():
            block.encode()
    except UnicodeEncodeError as error:
        return error.start
    return block.index("\0") if "\0" in block else None


def _split(block: str) -> list[str]:
    # Not `splitlines`, which also breaks at U+2028 and other characters that a text may hold.
    if "\r" in block:
        block = re.sub(r"\r+\n|\r", "\n", block)
    return block.removesuffix("\n").split("\n")


@contextmanager
def opened(path: Path, *, may_be_empty: bool = False) -> Iterator[Source]:
    """Opens a file, compressed or not. `-` is standard input."""
    from xopen import xopen

    try:
        # Undecodable bytes are let through only so that `Source` can name their line.
        stream = xopen(
            str(path), threads=0, encoding="utf-8-sig", errors="surrogateescape", newline=""
        )
    except FileNotFoundError:
        raise InputError("no such file.", path) from None
    except IsADirectoryError:
        raise InputError("this is a folder, where a file is needed.", path) from None
    except OSError as error:
        raise InputError(f"cannot open the file: {error.strerror or error}.", path) from None
    with stream:
        source = Source(path, stream)
        if not (may_be_empty or source.head.strip()):
            raise source.error("the file is empty.")
        yield source


def plain_name(path: Path) -> Path:
    """The file's name as it would be if it were not compressed.

    >>> plain_name(Path("data/hp.obo.gz")).stem
    'hp'
    """
    return Path(path.stem if path.suffix.lower() in _COMPRESSED else path.name)


def is_folder(path: Path) -> bool:
    """False also for a path that cannot be examined, so that opening it says why."""
    try:
        return path.is_dir()
    except OSError:
        return False


def listed(folder: Path) -> list[Path]:
    """What a folder holds, in order of name, without hidden files."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"cannot open the folder: {error.strerror}.", folder) from None


def find(folder: Path, name: str) -> Path | None:
    """The file of this name in a folder, compressed or not."""
    candidates = (folder / f"{name}{suffix}" for suffix in ("", *_COMPRESSED))
    return next((path for path in candidates if path.exists()), None)


def packaged(distribution: str, relative: str) -> Path:
    """A data file of an installed wheel, found without importing any of its code."""
    from importlib import metadata

    try:
        path = Path(str(metadata.distribution(distribution).locate_file(relative)))
    except metadata.PackageNotFoundError:
        raise OntosenseError(
            f"{relative} comes with the package {distribution}, which is not installed."
        ) from None
    if not path.is_file():
        raise OntosenseError(f"{path} is missing. Install the package {distribution} again.")
    return path
