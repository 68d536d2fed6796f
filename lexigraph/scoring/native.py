"""Compiles the kernel with Numba once per machine, and afterwards loads the machine code without it.

Numba's own cache would do, but importing Numba and waking it takes longer than the whole second
that a first score may take; LLVM alone starts in a twentieth of that.
"""

import contextlib
import ctypes
import hashlib
import inspect
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from lexigraph.files.atomic import new_file
from lexigraph.files.places import cache_folder
from lexigraph.scoring.kernel import addresses, characters, reader, words

_MODULES = (characters, addresses, words, reader)
# The arguments of `read_texts`: B, q and d point to bytes, integers and floats, and n is a number.
_ARGUMENTS = "Bqnddnqqqqqqqqqqqd"
_ENTRY = "lexigraph_read_texts"
_lock = threading.Lock()
_engines: list[Any] = []  # machine code lives only as long as its engine


@cache
def _llvm() -> tuple[Any, Path]:
    """LLVM, and where the code that it makes of this kernel for this processor is kept."""
    import llvmlite
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    digest = hashlib.sha256(f"{llvmlite.__version__} {llvm.get_process_triple()} {llvm.get_host_cpu_name()}".encode())
    digest.update(llvm.get_host_cpu_features().flatten().encode())
    for path in (__file__, *(module.__file__ for module in _MODULES)):
        digest.update(Path(str(path)).read_bytes())
    return llvm, cache_folder() / "kernels" / digest.hexdigest()[:32]


def _machine(llvm: Any) -> Any:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    # The relocation models are those that Numba picks for its own code.
    reloc = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(cpu, features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True)


def _compile(llvm: Any) -> bytes:
    import numba
    from numba.extending import overload, register_jitable

    options = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True}
    unsigned, signed = numba.uint64, numba.int64

    @overload(words.wrapped, jit_options=options, strict=False)
    def _wrapped(*_: Any) -> Callable[[int, int, int], int]:
        return lambda number, factor, extra: signed(unsigned(number) * unsigned(factor) + unsigned(extra)) & words.MASK

    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not words.wrapped:
                register_jitable(forceinline=True, **options)(function)
    pointer = numba.types.CPointer
    types = {"B": pointer(numba.uint8), "q": pointer(numba.int64), "d": pointer(numba.float64), "n": numba.int64}
    compiled = numba.cfunc(numba.int64(*(types[code] for code in _ARGUMENTS)), **options)(reader.read_texts)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = _ENTRY
    return bytes(_machine(llvm).emit_object(module))


def _cached() -> bytes | None:
    try:
        stored = _llvm()[1].read_bytes()
    except OSError:
        return None
    return stored[32:] if hashlib.sha256(stored[32:]).digest() == stored[:32] else None


def is_ready() -> bool:
    """Whether `compiled` will return without compiling."""
    return bool(_engines) or _cached() is not None


def compiled() -> Callable[..., int]:
    """`read_texts` as machine code, which takes addresses for buffers and releases the GIL."""
    with _lock:
        return _load()


@cache
def _load() -> Callable[..., int]:
    llvm, path = _llvm()
    code = _cached()
    if code is None:
        code = _compile(llvm)
        with contextlib.suppress(OSError), new_file(path) as draft:  # a read-only home only costs time
            draft.write_bytes(hashlib.sha256(code).digest() + code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(llvm))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    arguments = (ctypes.c_int64 if code == "n" else ctypes.c_void_p for code in _ARGUMENTS)
    return ctypes.CFUNCTYPE(ctypes.c_int64, *arguments)(engine.get_function_address(_ENTRY))
