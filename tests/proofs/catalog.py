"""All the proofs, for the tests and for the docs."""

from proofs import (
    of_arith,
    of_loops,
    of_packed_tiles,
    of_packing,
    of_reshapes,
    of_rewrites,
    of_slices,
    of_tiles,
    of_views,
)
from proofs.statements import Proof


def _proofs_in(*modules):
    return [it for module in modules for it in vars(module).values() if isinstance(it, Proof)]


OF_RULES = _proofs_in(of_slices, of_reshapes, of_views, of_packing, of_loops, of_tiles, of_packed_tiles)
OF_REWRITES = _proofs_in(of_rewrites)
OF_ARITH = of_arith.PROOFS
PROOFS = OF_RULES + OF_REWRITES + OF_ARITH
