"""The linalg dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith"

MODULES = {
    "buffers": ["linalg fed by memref.cast"],
    "data_movement": ["linalg.copy linalg.transpose linalg.broadcast"],
    "fills": ["tensor linalg.pack linalg.copy linalg.transpose fed by linalg.fill"],
    "no_ops": ["Structured linalg.index"],
    "packing": ["Relayout"],
    "pad_into_fill": ["tensor.insert_slice fed by tensor.pad"],
    "relayout_shapes": ["Relayout"],
    "static_sizes": ["Structured", "tensor.cast fed by Structured"],
}
