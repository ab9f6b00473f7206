"""The affine dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith"

MODULES = {
    "delinearize": ["affine.delinearize_index"],
    "folds": ["MapOp BasisOp"],
    "linearize": ["affine.linearize_index"],
    "maps": ["MapOp"],
}
