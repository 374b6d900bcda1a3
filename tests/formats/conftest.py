import gzip

import pytest


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file, gzipped if its name says so, and gives the path."""

    def write(content, name="input.tsv"):
        data = content.encode() if isinstance(content, str) else content
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return write
