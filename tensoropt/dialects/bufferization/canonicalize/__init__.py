"""The bufferization dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

MODULES = {
    "alloc_tensor": ["bufferization.alloc_tensor", "tensor.dim fed by bufferization.alloc_tensor"],
    "conversions": [
        "bufferization.to_buffer fed by tensor.cast bufferization.to_tensor",
        "bufferization.to_tensor memref.dim memref.load fed by bufferization.to_buffer",
        "tensor.dim fed by bufferization.to_tensor",
    ],
    "ownership": ["bufferization.clone bufferization.dealloc"],
}
