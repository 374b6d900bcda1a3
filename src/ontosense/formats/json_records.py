"""Records as JSON: one on each line, or one document that holds a record or a list of them."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from ontosense.formats import biotools
from ontosense.formats.faults import BadRecordError
from ontosense.formats.files import Source, plain_name
from ontosense.records import Record, Row

_OBJECT = re.compile(r'\s*\{\s*["}]')
_DOCUMENT = re.compile(r'\s*(\[\s*(\{|\]\s*$)|\{[ \t]*[\r\n]\s*")')
_CONTINUED = re.compile(r'\s*\{".*[,\[{]\s*\n\s*"')
_ID = re.compile(r'\s*\{\s*"id"\s*:\s*(?:"([^"\\]{1,200})"|(\d{1,50})\s*[,}])')
_FAULTS = (msgspec.DecodeError, RecursionError)


def is_document(source: Source) -> bool:
    return bool(_DOCUMENT.match(source.head) or _CONTINUED.match(source.head))


def is_lines(source: Source) -> bool:
    # The first line of a batch may be the bad one.
    first = [line for line in source.head_lines if line.strip()][:3]
    named = plain_name(source.path).suffix.lower() in (".jsonl", ".ndjson", ".json")
    return any(map(_OBJECT.match, first)) or named


def read_lines(source: Source) -> Iterator[Row | BadRecordError]:
    decode = msgspec.json.Decoder(Record).decode
    for number, line in source.lines():
        try:
            record = decode(line)
            if record.id:
                yield Row(number, record)
                continue
        except _FAULTS:
            pass
        # Files joined end to end may each bring a byte-order mark.
        if (line := line.lstrip("\ufeff").strip()) and line[0] != "#":
            yield from _read_loosely(line, source, number)


def read_document(source: Source) -> Iterator[Row | BadRecordError]:
    return _read_loosely(source.text(), source, 0)


def _read_loosely(text: str, source: Source, line: int) -> Iterator[Row | BadRecordError]:
    try:
        value = _without_nulls(msgspec.json.decode(text))
    except _FAULTS as error:
        found = _ID.match(text)
        id_ = (found[1] or found[2]) if found else None
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        yield BadRecordError(f"not valid JSON ({cause}).", source.path, line, id_)
        return
    if isinstance(value, dict) and biotools.is_page(value):
        value = value["list"]
    if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
        for place, entry in enumerate(value, 1):
            yield _row(entry, source, line, f"record {place}")
    else:
        yield _row(value, source, line, "the record")


def _row(value: Any, source: Source, line: int, which: str) -> Row | BadRecordError:
    if not isinstance(value, dict):
        return BadRecordError('expected a record, such as {"id": "p1"}.', source.path, line)
    for key in ("id", "expected"):
        if type(value.get(key)) in (int, float):
            value[key] = str(value[key])
    id_ = value["id"] if isinstance(value.get("id"), str) else None
    try:
        is_entry = biotools.is_entry(value)
        record = biotools.record(value) if is_entry else msgspec.convert(value, Record)
    except msgspec.ValidationError as error:
        return BadRecordError(f"{which} is malformed: {error}.", source.path, line, id_)
    if not record.id:
        return BadRecordError(f"{which} has an empty id.", source.path, line)
    return Row(line, record)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list) else value
