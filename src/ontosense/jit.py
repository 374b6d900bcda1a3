"""The decorators that compile kernels. Importing Numba is slow, so import this module late.

A kernel takes only writable arrays and scalars, uses no `prange`, and calls only into its own
package or one around it. It then compiles once for each machine, and runs from any thread.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from glob import escape
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from numba import njit, typeof
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from ontosense.progress import tell_of

Function = TypeVar("Function", bound=Callable[..., Any])
_INLINED = {
    "error_model": "numpy",
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


@cache
def _stamp(package: Path) -> tuple[tuple[int, int], ...]:
    outer = [folder for folder in package.parents if Path(__file__).parent in folder.parents]
    files = [file for folder in (package, *outer) for file in sorted(folder.glob("*.py"))]
    files.append(Path(__file__))
    return tuple((status.st_mtime_ns, status.st_size) for status in map(Path.stat, files))


@cache
def _tell_of_compiling() -> None:
    if sys.stderr.isatty():
        tell_of("Compiling for this machine, this once")


class _PackageCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache watches only a kernel's own file. This one watches all that it may call."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        package = Path(self._py_func.__code__.co_filename).parent
        return super()._index_key(signature, codegen), _stamp(package)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import its whole compiler. Running cached code takes only its runtime.
        rtsys.initialize(context)
        try:
            if (cached := self._load_overload(signature, context)) is not None:
                return cached
        except Exception:  # A damaged file can raise anything. Forget it, and compile again.
            with suppress(OSError):
                self.flush()
        _tell_of_compiling()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs the next process a compile, nothing more.
            # Numba lists new code before it writes it, under a name that old code may still have.
            listed = self._cache_file._load_index().values()
            for file in Path(self.cache_path).glob(f"{escape(self._impl.filename_base)}.*.nbc"):
                if file.name not in listed:
                    file.unlink(missing_ok=True)
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls: without the GIL, and cached on disk."""
    compiled = njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(RuntimeError):  # Raised where no folder is writable.
        compiled._cache = _PackageCache(function)
    return cast(Function, compiled)


def strided_kernel(function: Function) -> Function:
    """As `kernel`, compiled once for a last argument of any layout, such as a transposed view."""
    compiled: Any = kernel(function)
    lock = Lock()

    @wraps(function)
    def call(*arguments: Any) -> Any:
        with lock:
            if not compiled.overloads:
                *others, last = map(typeof, arguments)
                compiled.compile((*others, last.copy(layout="A")))
                compiled.disable_compile()
        return compiled(*arguments)

    return cast(Function, call)


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    return cast(Function, njit(function, **_INLINED))


def hot_step(function: Function) -> Function:
    """As `step`, for one that makes no array, and so need not count references on each call."""
    return cast(Function, njit(function, _nrt=False, **_INLINED))
