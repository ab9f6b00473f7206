"""The math dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith"

MODULES = {
    "evaluation": ["math fed by ConstantLike"],
}
