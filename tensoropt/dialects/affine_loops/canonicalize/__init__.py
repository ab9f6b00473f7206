"""The folds and canonicalizations of affine loops and accesses. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith"

MODULES = {
    "accesses": ["Access", "Dma fed by memref.cast"],
    "conditionals": ["affine.if"],
    "loops": ["affine.for affine.parallel affine.apply"],
}
