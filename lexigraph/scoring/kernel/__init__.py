"""The scorer's inner loops.

They are plain Python over flat buffers, so that Numba can compile them and the interpreter can run
them too, with the same results. So they allocate nothing, raise nothing, use only numbers, and keep
every integer below 2**63. Numba cannot type `:=` here.
"""

from typing import Any

# A memoryview when interpreted, a pointer when compiled.
Buffer = Any
