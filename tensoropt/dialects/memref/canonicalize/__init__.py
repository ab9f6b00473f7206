"""The memref dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith"

MODULES = {
    "allocations": ["AllocLike memref.realloc memref.alloca_scope", "memref.view fed by ConstantLike"],
    "casts": ["memref.cast memref.memory_space_cast memref.assume_alignment memref.copy", "memref fed by memref.cast"],
    "metadata": ["memref.dim memref.rank memref.extract_strided_metadata memref.reinterpret_cast"],
    "reshapes": ["ReassociativeView"],
    "views": ["memref.subview memref.transpose memref.view"],
}
