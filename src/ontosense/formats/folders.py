"""A folder of documents or records, one or more to a file."""

from collections.abc import Iterator
from pathlib import Path

from ontosense.errors import InputError
from ontosense.formats import bioc_xml, brat, json_records, prose, pubtator
from ontosense.formats.faults import BadRecordError
from ontosense.formats.files import Source, is_folder, listed, opened, plain_name
from ontosense.formats.settings import Settings
from ontosense.records import Row

_JSON = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (*_JSON, *prose.SUFFIXES, ".xml", ".bioc", ".pubtator", ".yaml", ".yml")


def read(folder: Path, settings: Settings) -> Iterator[Row | BadRecordError]:
    """Sub-folders count. A file that cannot be read fails alone."""
    for path in listed(folder):
        name = plain_name(path)
        try:
            if is_folder(path):
                yield from () if path.is_symlink() else read(path, settings)
            elif (suffix := name.suffix.lower()) in _SUFFIXES:
                with opened(path, may_be_empty=suffix not in _JSON, settings=settings) as source:
                    yield from _rows(source, suffix)
        except InputError as error:
            faulty = Path(error.path or path)
            yield BadRecordError(error.problem, faulty, error.line or 0, name.stem)


def _rows(source: Source, suffix: str) -> Iterator[Row | BadRecordError]:
    if suffix in _JSON or json_records.is_yaml(source):
        return json_records.read(source)
    for format in (brat, pubtator, bioc_xml):
        if format.recognises(source):
            return format.read(source)  # type: ignore[no-any-return]
    return prose.read(source) if suffix in prose.SUFFIXES else iter(())
