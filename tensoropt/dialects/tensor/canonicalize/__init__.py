"""The tensor dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith complex"

MODULES = {
    "casts": ["tensor.bitcast tensor.cast", "DestinationStyle fed by tensor.cast"],
    "concats": ["tensor.concat"],
    "elements": [
        "tensor.extract tensor.from_elements",
        "tensor.insert tensor.splat tensor.gather tensor.reshape fed by ConstantLike",
    ],
    "pads": ["tensor.pad"],
    "reshapes": ["ReassociativeReshape tensor.reshape"],
    "sizes": [
        "tensor.dim tensor.rank",
        "tensor.cast fed by tensor.empty",
        "tensor.empty tensor.generate fed by ConstantLike",
    ],
    "slice_folds": ["tensor.extract_slice tensor.insert_slice"],
    "slice_operands": ["tensor.extract_slice InsertLike fed by ConstantLike tensor.cast"],
}
