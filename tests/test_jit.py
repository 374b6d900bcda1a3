import subprocess
import sys

KERNEL = """
from factor import factor
from ontosense.jit import kernel

@kernel
def scaled(x):
    return factor() * x

print(scaled(2), len(scaled.stats.cache_hits))
"""
FACTOR = "from ontosense.jit import step\n@step\ndef factor():\n    return {}\n"


def test_a_kernel_is_cached_until_a_file_that_it_calls_into_changes(tmp_path):
    def run():
        command = [sys.executable, "-B", tmp_path / "scaled.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    (tmp_path / "scaled.py").write_text(KERNEL)
    (tmp_path / "factor.py").write_text(FACTOR.format(3))
    assert [run(), run()] == [["6", "0"], ["6", "1"]]
    (tmp_path / "factor.py").write_text(FACTOR.format(50))
    assert run() == ["100", "0"]
