"""The patterns that each op in the region of an `apply_patterns` stands for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tensoropt.dialects.transform.ops.patterns import SET_PREFIX, PatternDescriptor, RegisteredPatterns
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.passes.info import PassInfo, imported
from tensoropt.rewrite.patterns import PatternSet, Rewrite, RewriteSet

# Each word is the flag of a pass, whose options the op's properties set, or `module:name` as in the table of passes.
_SOURCES = {
    "canonicalization": "rewrite.patterns:CANONICALIZATIONS",
    "linalg.decompose_pack_unpack": "linalg-decompose-pack linalg-decompose-unpack",
    "linalg.decompose_pad": "linalg-decompose-pad",
    "linalg.erase_unnecessary_inputs": "linalg-erase-unnecessary-inputs",
    "linalg.fold_add_into_dest": "linalg-fold-add-into-dest",
    "linalg.fold_pack_unpack_into_empty": "linalg-fold-pack-unpack-into-empty",
    "linalg.fold_unit_extent_dims_via_reshapes": "dialects.linalg.transforms.unit_dims.dropping:VIA_RESHAPES",
    "linalg.fold_unit_extent_dims_via_slices": "dialects.linalg.transforms.unit_dims.dropping:VIA_SLICES",
    "linalg.tiling_canonicalization": "dialects.linalg.transforms.after_tiling:PATTERNS",
    "memref.resolve_ranked_shaped_type_result_dims": "resolve-shaped-type-result-dims",
    "scf.for_loop_canonicalization": "scf-for-loop-canonicalization",
    "tensor.bubble_up_extract_slice": "bubble-up-extract-slice",
    "tensor.decompose_concat": "decompose-concat",
    "tensor.drop_redundant_insert_slice_rank_expansion": "drop-redundant-insert-slice-rank-expansion",
    "tensor.fold_into_pack_and_unpack": "linalg-fold-into-pack-and-unpack",
    "tensor.fold_tensor_empty": "fold-tensor-empty",
    "tensor.fold_tensor_subset_ops": "fold-tensor-subset-ops",
    "tensor.fold_tensor_subset_ops_into_vector_transfers": "dialects.vector.transforms.subset_ops:INTO_TRANSFERS",
    "tensor.merge_consecutive_insert_extract_slice": "merge-consecutive-insert-extract",
    "tensor.reassociative_reshape_folding": "fold-reassociative-reshapes",
    "tensor.rewrite_as_constant": "rewrite-as-constant",
}


class _Union(RewriteSet):
    """The patterns of each set in turn, after any of a greater benefit. It asks late, as canonicalizations load so."""

    def __init__(self, sets: Iterable[RewriteSet]) -> None:
        super().__init__()
        self._sets = sets

    def for_kind(self, kind: type[Operation]) -> list[Rewrite]:
        found = dict.fromkeys([rewrite for patterns in self._sets for rewrite in patterns.for_kind(kind)])
        return sorted(found, key=lambda it: -max(it.benefit, 1))  # A lesser benefit only orders a pattern's own set.


def described_patterns(descriptors: Iterable[Operation], passes: Mapping[str, PassInfo]) -> RewriteSet:
    sets = tuple([it for descriptor in descriptors for it in _sets_of(descriptor, passes)])
    return sets[0] if len(sets) == 1 else _union(sets, tuple([len(it.rewrites) for it in sets]))


@lru_cache(maxsize=32)
def _union(sets: tuple[RewriteSet, ...], sizes: tuple[int, ...]) -> RewriteSet:
    """The same one until a set grows, so that what the driver has learnt of it lasts."""
    return _Union(sets)


def _sets_of(op: Operation, passes: Mapping[str, PassInfo]) -> list[RewriteSet]:
    if not isinstance(op, PatternDescriptor):
        known = [SET_PREFIX + name for name in _SOURCES]
        raise MlirError(f"cannot apply '{op.name}': tensoropt lacks these patterns{did_you_mean(op.name, known)}", op)
    if isinstance(op, RegisteredPatterns):
        return [_registered(op, passes)]
    options = {key.replace("_", "-"): getattr(op, key) for key in op.property_fields}
    sources = _SOURCES[op.name.removeprefix(SET_PREFIX)].split()
    sets = [passes[it].pattern_set(options) if it in passes else imported(it) for it in sources]
    return [it for it in sets if it is not None]


def _registered(op: RegisteredPatterns, passes: Mapping[str, PassInfo]) -> RewriteSet:
    name = op.set_name
    if name not in passes:
        hint = did_you_mean(name, passes) or "; a plugin's is loaded with --load-pass-plugin"
        raise MlirError(f"unknown pattern set '{name}'{hint}", op)
    patterns = passes[name].load()
    if not isinstance(patterns, PatternSet):
        raise MlirError(f"'{name}' is more than a set of patterns; run it with transform.apply_registered_pass", op)
    return patterns
