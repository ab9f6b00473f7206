"""The scf dialect's folds and canonicalizations. `rewrite/loading.py` says how to read the table."""

MODULES = {
    "carried_values": ["scf.execute_region scf.for scf.if scf.index_switch scf.while"],
    "conditionals": ["scf.if"],
    "for_loops": ["scf.for"],
    "forall": ["scf.forall", "tensor.dim fed by scf.forall"],
    "inlining": ["scf.execute_region scf.index_switch"],
    "parallel": ["scf.parallel"],
    "whiles": ["scf.while"],
}
