"""The vector dialect in the trunk. How old releases spell it, we do not know."""

from tensoropt.dialects.vector import ops
from tensoropt.syntax.releases.dialect import ReleaseSyntax

_ALIGNMENT = "(`alignment` `=` $alignment^)?"

RELEASES = ReleaseSyntax("vector")
RELEASES.add_trunk_clauses(f"{_ALIGNMENT} (`nontemporal` `=` $nontemporal^)?", ops.Load, ops.Store)
RELEASES.add_trunk_clauses(_ALIGNMENT, ops.MaskedLoad, ops.ExpandLoad, ops.Gather)
RELEASES.add_trunk_clauses(_ALIGNMENT, ops.MaskedStore, ops.CompressStore, ops.Scatter)
RELEASES.add_trunk_clauses(
    "`offsets` `=` $offsets `,` `sizes` `=` $sizes `,` `strides` `=` $strides", ops.ExtractStridedSlice
)
RELEASES.add_trunk_clauses("`offsets` `=` $offsets `,` `strides` `=` $strides", ops.InsertStridedSlice)
RELEASES.add_trunk_clauses("`reduction_dim` `=` $reduction_dim `,` `inclusive` `=` $inclusive", ops.Scan)
