"""Writes a matrix, or a list drawn from one, a part at a time, in the format of its suffix."""

import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from ontosense.arrays import Floats
from ontosense.errors import InputError, choose, needing
from ontosense.formats.spreadsheet import as_text, tsv_line
from ontosense.store import replacing
from ontosense.workers import spans

ZARR_CHUNK = 1024
_LIST_TYPES = {
    **dict.fromkeys(("rank", "start", "end"), "int32"),
    **dict.fromkeys(("score", "distance", "match_score", "share", "noise_threshold"), "float32"),
    **dict.fromkeys(("p_value", "p_adjusted", "probability", "confidence"), "float64"),
    **dict.fromkeys(("above_noise", "accepted"), "bool"),
}
_PICTURES = (".png", ".svg", ".pdf")
_EXTRAS = {
    ".parquet": ("parquet", "pyarrow"),
    ".zarr": ("cluster", "zarr"),
    **dict.fromkeys(_PICTURES, ("plots", "matplotlib")),
}
"""The extra that a format needs, and its package."""
_Writer = Callable[[Path, Sequence[str], Iterable[Floats]], None]


def _npy(path: Path, ids: Sequence[str], blocks: Iterable[Floats]) -> None:
    header = {"descr": "<f4", "fortran_order": False, "shape": (len(ids), len(ids))}
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for block in blocks:
            file.write(block.data)
            del block  # Or it would live on while the next one is made.


def _runs(blocks: Iterable[Floats], height: int) -> Iterator[tuple[int, Floats]]:
    """At most `height` rows at a time, each run with the number of its first row."""
    done = 0
    for block in blocks:
        for start, stop in spans(len(block), height):
            yield done + start, block[start:stop]
        done += len(block)


def _tsv(path: Path, ids: Sequence[str], blocks: Iterable[Floats]) -> None:
    from msgspec.json import encode  # By far the quickest way to write floats as text.

    labels = [as_text(id).encode() for id in ids]
    with path.open("wb") as file:
        file.write(b"\t".join([b"id", *labels]) + b"\n")
        for row, scores in _runs(blocks, 1):
            cells = encode(scores[0].astype(np.float64).round(7).tolist())
            file.write(b"%b\t%b\n" % (labels[row], cells[1:-1].replace(b",", b"\t")))


def _parquet(path: Path, ids: Sequence[str], blocks: Iterable[Floats]) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    seen = Counter(["id"])
    fields = [("id", pa.string())]
    for id in ids:  # Readers refuse a column name that repeats.
        fields.append((f"{id}.{seen[id]}" if seen[id] else id, pa.float32()))
        seen[id] += 1
    schema = pa.schema(fields)
    with ParquetWriter(path, schema, use_dictionary=False) as writer:
        for row, scores in _runs(blocks, 2048):
            columns = [list(ids[row : row + len(scores)]), *np.ascontiguousarray(scores.T)]
            writer.write_table(pa.table(columns, schema=schema))


def unfinished_zarr(folder: Path, stem: str, ids: Sequence[str]) -> Path:
    """The array that an earlier run began in `folder` under this stem, else a new and empty one."""
    import zarr

    for begun in folder.glob(f"{stem}-*.zarr/zarr.json"):
        return begun.parent
    path, side = folder / f"{stem}-{secrets.token_hex(6)}.zarr", len(ids)
    chunks = (min(side, ZARR_CHUNK),) * 2
    attributes: dict[str, Any] = {"ids": list(ids)}
    zarr.create_array(path, shape=(side, side), chunks=chunks, dtype="f4", attributes=attributes)
    return path


def open_zarr(path: Path) -> Any:
    with needing("cluster"):
        import zarr
    if not path.is_dir():
        raise InputError("a worker cannot see this. Write to a disk that all share.", path.parent)
    return zarr.open_array(path, mode="r+")


_WRITERS: dict[str, _Writer] = {".npy": _npy, ".tsv": _tsv, ".parquet": _parquet}


def matrix_format(path: Path) -> str:
    return _format(path, (*_WRITERS, ".zarr"), "matrix format")


def list_format(path: Path) -> str:
    return _format(path, (".tsv", ".parquet"), "format for a list")


def picture_format(path: Path) -> str:
    return _format(path, _PICTURES, "format for a picture")[1:]


def _format(path: Path, suffixes: Collection[str], what: str) -> str:
    """The suffix of a path that can be written to, so that a fault shows before the work."""
    suffix = choose(path.suffix, suffixes, what)
    if not path.parent.is_dir():
        raise InputError("there is no such folder to write into.", path.parent)
    if path.is_dir() and not (suffix == ".zarr" and _is_matrix(path)):
        raise InputError("this is a folder that holds something else. Name another place.", path)
    if suffix in _EXTRAS:
        extra, package = _EXTRAS[suffix]
        with needing(extra):
            import_module(package)
    return suffix


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    try:
        with replacing(path) as scratch:
            yield scratch
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror or error}.", path) from None


def write_list(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write rows atomically."""
    suffix, rows = list_format(path), iter(rows)
    with writing(path) as scratch:
        if suffix == ".tsv":
            with scratch.open("w", encoding="utf-8", newline="") as file:
                file.writelines(map(tsv_line, chain([list(columns)], rows)))
            return
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter

        schema = pa.schema([(name, _LIST_TYPES.get(name, "string")) for name in columns])
        with ParquetWriter(scratch, schema) as writer:
            while batch := list(islice(rows, 1 << 16)):
                writer.write_table(pa.table(list(zip(*batch, strict=True)), schema=schema))


def write_matrix(path: Path, ids: Sequence[str], blocks: Iterable[Floats]) -> list[Path]:
    """Write atomically, and return the paths. As .npy has no room for ids, they go beside it."""
    suffix = matrix_format(path)
    with writing(path) as scratch:
        _WRITERS[suffix](scratch, ids, blocks)
        if suffix != ".npy":
            return [path]
        with writing(beside := path.with_suffix(".ids.txt")) as names:
            names.write_text("".join(f"{id}\n" for id in ids), "utf-8")
    return [path, beside]


def _is_matrix(folder: Path) -> bool:
    """Whether a folder holds at most one Zarr array, and so may be replaced."""
    return {entry.name for entry in folder.iterdir()} in (set(), {"zarr.json"}, {"zarr.json", "c"})
