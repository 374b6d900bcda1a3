import os
import subprocess
import sys

import pytest

KERNEL = """
from factor import factor
from ontosense.jit import kernel

@kernel
def scaled(x):
    return factor() * x

print(scaled(2), len(scaled.stats.cache_hits))
"""
FACTOR = "from ontosense.jit import step\n@step\ndef factor():\n    return {}\n"


def test_a_kernel_is_cached_until_its_package_changes_or_the_cache_is_damaged(tmp_path):
    def run():
        command = [sys.executable, "-B", tmp_path / "scaled.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    (tmp_path / "scaled.py").write_text(KERNEL)
    (tmp_path / "factor.py").write_text(FACTOR.format(3))
    assert [run(), run()] == [["6", "0"], ["6", "1"]]
    (tmp_path / "factor.py").write_text(FACTOR.format(50))
    assert run() == ["100", "0"]
    for file in tmp_path.glob("__pycache__/*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert [run(), run()] == [["100", "0"], ["100", "1"]]


def test_a_disk_that_fills_while_a_changed_kernel_is_cached_does_not_revive_the_old_one(tmp_path):
    resource = pytest.importorskip("resource")

    def run(**options):
        command = [sys.executable, "-B", tmp_path / "scaled.py"]
        return subprocess.run(command, capture_output=True, check=True, **options).stdout.split()[0]

    (tmp_path / "scaled.py").write_text(KERNEL)
    (tmp_path / "factor.py").write_text(FACTOR.format(3))
    assert run() == b"6"
    (index,) = tmp_path.glob("__pycache__/*.nbi")
    room = (index.stat().st_size + 100,) * 2
    (tmp_path / "scaled.py").write_text(KERNEL.replace("* x", "* x + 1"))
    assert run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room)) == b"7"
    assert run() == b"7"


def test_a_terminal_is_told_why_the_first_run_is_slow(tmp_path):
    def told():
        screen, terminal = pytest.importorskip("pty").openpty()
        subprocess.run([sys.executable, tmp_path / "scaled.py"], stderr=terminal, check=True)
        os.write(terminal, b".")
        with os.fdopen(screen, "rb", 0) as shown, os.fdopen(terminal, "wb"):
            return shown.read(1000)

    (tmp_path / "scaled.py").write_text(KERNEL)
    (tmp_path / "factor.py").write_text(FACTOR.format(3))
    assert told().startswith(b"Compiling")
    assert told() == b"."
