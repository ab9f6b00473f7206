"""The arith dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

from tensoropt.dialects.arith.utils.building import materialize_constant

__all__ = ["MODULES", "materialize_constant"]

MODULES = {
    "arithmetic": [
        "Extended",
        "arith.addi arith.subi arith.muli fed by arith.addi arith.subi arith.muli",
        "arith.mulf arith.divf fed by arith.negf",
    ],
    "cast_folds": [
        "arith.bitcast",
        "IntegerExtension arith.trunci fed by IntegerExtension arith.trunci",
        "arith.extf arith.truncf fed by arith.extf arith.truncf",
    ],
    "casts": ["arith fed by IntegerExtension IndexConversion IntegerToFloat arith.shrsi arith.bitcast"],
    "condition_folds": ["arith.cmpi arith.select"],
    "conditions": [
        "arith.xori fed by arith.cmpi",
        "arith.cmpf fed by IntegerToFloat",
        "arith.select fed by ConstantLike arith.select arith.xori",
    ],
    "evaluation": ["arith fed by ConstantLike"],
    "float_folds": [
        "arith.addf arith.subf arith.mulf arith.divf fed by ConstantLike",
        "arith.maximumf arith.minimumf arith.maxnumf arith.minnumf fed by ConstantLike",
        "arith.negf fed by arith.negf",
    ],
    "integer_folds": ["IntegerBinary Extended", "arith.maximumf arith.minimumf arith.maxnumf arith.minnumf"],
}
