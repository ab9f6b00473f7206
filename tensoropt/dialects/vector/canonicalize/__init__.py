"""The vector dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

CONSTANTS_FROM = "arith"

MODULES = {
    "elements": ["vector.from_elements vector.to_elements vector.step"],
    "positions": ["vector.extract vector.insert"],
    "extracts": ["vector.extract"],
    "inserts": ["vector.insert"],
    "masks": ["vector.mask vector.create_mask vector.constant_mask"],
    "memory": ["Access Transfer fed by ConstantLike vector memref.cast"],
    "rearranging": ["vector.broadcast vector.shape_cast vector.bitcast vector.transpose"],
    "reductions": ["vector.reduction vector.multi_reduction", "arith.addf arith.addi fed by vector.contract"],
    "shuffles": ["vector.shuffle"],
    "strided_slices": ["vector.extract_strided_slice vector.insert_strided_slice"],
    "transfers": ["Transfer", "tensor.insert_slice fed by tensor.extract_slice"],
}
