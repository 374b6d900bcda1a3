"""Timing, peers' environments and Markdown tables, for every benchmark."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

DATA = Path(os.environ.get("ONTOSENSE_DATA", Path(__file__).parents[2] / "shared" / "data"))
ONTOSENSE = str(Path(sys.executable).with_name("ontosense"))
PEERS = Path(__file__).with_name("peers")


def timed(function, inputs):
    """The median seconds of `function` over `inputs`, and its last result."""
    taken, result = [], None
    for argument in inputs:
        result = None  # Free the last result before the clock starts.
        start = time.perf_counter()
        result = function(argument)
        taken.append(time.perf_counter() - start)
    return median(taken), result


def whole_process(command, **environment):
    """The seconds and the peak megabytes of one run of a command."""
    # A child's peak starts from its parent's size, so a small parent must stand in between.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    seconds, peak = output_of([sys.executable, "-c", launcher, *command], **environment).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def output_of(command, **environment):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ).stdout


def peer_python(folder, *requirements):
    """The interpreter of a new environment that holds `requirements`."""
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder], check=True)
    install = ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", folder]
    subprocess.run([*install, *requirements], check=True)
    return str(Path(folder, "bin", "python"))


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
