"""The canonicalizations of the ops that tiling makes, which a script applies as `linalg.tiling_canonicalization`."""

from __future__ import annotations

from tensoropt.ir.operation import Operation
from tensoropt.rewrite.patterns import CANONICALIZATIONS, PatternSet, Rewrite

_OWNERS = [
    "affine.apply",
    "affine.for",
    "affine.max",
    "affine.min",
    "memref.subview",
    "memref.view",
    "scf.for",
    "scf.parallel",
    "tensor.cast",
    "tensor.empty",
    "tensor.extract_slice",
    "tensor.insert_slice",
    "tensor.pad",
]
# Of the other ops' patterns, mlir-opt counts these among those of the owners, of linalg or of its structured ops.
_BORROWED = ("dim_of_empty", "pack_of_fill", "cast_into_relayout")
_RELAYOUTS = ("linalg.pack", "linalg.unpack")


def _is_linalg(rewrite: Rewrite) -> bool:
    return rewrite.function.__module__.startswith("tensoropt.dialects.linalg.")


class _TilingCanonicalizations(PatternSet):
    """It selects late, since canonicalizations load as ops need them."""

    def for_kind(self, kind: type[Operation]) -> list[Rewrite]:
        def is_selected(rewrite: Rewrite) -> bool:
            if rewrite.name in _BORROWED:
                return True
            if _is_linalg(rewrite):
                return kind.name not in _RELAYOUTS
            return kind.name in _OWNERS and rewrite.owner is None

        return sorted(filter(is_selected, CANONICALIZATIONS.for_kind(kind)), key=_is_linalg)


PATTERNS = _TilingCanonicalizations()
