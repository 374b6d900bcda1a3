"""The `ontosense` command. Each module parses one command's options, calls the library, and prints.

Results go to stdout, progress and warnings to stderr. Bad input exits with status 2.
"""

import gc
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from ontosense.errors import OntosenseError

_COMMANDS = {
    "search": "Find the items most like a query, and say which beat chance.",
    "compare": "Score two terms, items or lists, and show why.",
    "matrix": "Write the scores of all pairs of items or of terms.",
    "annotate": "Find ontology terms in text.",
    "train": "Fit sense thresholds to gold, and store them in an index.",
    "evaluate": "Score mentions or senses against gold.",
    "sensitivity": "Find which methods still tell a weak match from noise in a corpus.",
    "build": "Make an index from ontologies and items.",
    "info": "Describe an index, a term or an item.",
}
BAD_INPUT = 2


def _version() -> str:
    from importlib.metadata import version

    return version("ontosense")


def _shown_default(value: object) -> str | None:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or None
    return None if value is None or value is False else str(value)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit status."""
    app = App(
        name="ontosense",
        help="Turn text into ontology terms, find similar items, and say which beat chance.",
        version=_version,
        default_parameter=Parameter(negative=(), show_default=_shown_default),
        result_action="return_value",
    )
    for place, (name, summary) in enumerate(_COMMANDS.items()):
        # Given by name, a command is imported only when it is run.
        app.command(f"ontosense.cli.{name}:{name}", name=name, help=summary, sort_key=place)
    try:
        status = app(list(arguments), exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (OntosenseError, CycloptsError) as error:
        return _refuse(str(error))
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        return _refuse("there is not enough memory for this.")
    return int(status or 0)


def _refuse(message: str) -> int:
    from ontosense.cli.output import tell

    tell(f"error: {message}")
    return BAD_INPUT


def main() -> None:
    # Imports make many objects and no garbage; collecting amid them, or at exit, is time lost.
    gc.set_threshold(500_000)
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
