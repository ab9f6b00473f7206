"""The affine dialect in old releases. What they lack of its basis ops, `affine.apply` computes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tensoropt.dialects.affine.ops import Apply, DelinearizeIndex, LinearizeIndex
from tensoropt.dialects.arith.releases import index_value
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import DictionaryAttr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.forms import Form
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.history import History
from tensoropt.syntax.releases.used_features import UsedFeatures

HISTORY = History(
    is_complete=True,
    ops={16: "delinearize_index", 20: "linearize_index"},
)
RELEASES = ReleaseSyntax("affine", HISTORY)

BASIS_OF_VALUES = Feature("`affine.delinearize_index` without `static_basis`", 16, 19)
STATIC_BASIS = Feature("a basis with static sizes or without its outer bound", 20)


def _has_basis_of_values(op: DelinearizeIndex) -> bool:
    return len(op.operands) == len(op.results) + 1


@RELEASES.new_features(DelinearizeIndex)
def basis_features(op: DelinearizeIndex) -> Iterator[Feature]:
    if not _has_basis_of_values(op):
        yield STATIC_BASIS


@RELEASES.upgrades(DelinearizeIndex)
def add_static_basis(op: DelinearizeIndex, used_features: UsedFeatures) -> None:
    if "static_basis" not in op.properties and _has_basis_of_values(op):
        used_features.note(BASIS_OF_VALUES, op.offset)
        op.update(static_basis=[DYNAMIC] * len(op.results))


@RELEASES.downgrades(DelinearizeIndex)
def drop_static_basis(op: DelinearizeIndex, downgrade: Downgrade) -> None:
    if downgrade.has(STATIC_BASIS):
        return
    if not downgrade.has(BASIS_OF_VALUES) or not op.has_outer_bound:
        _replace_by_applications(op, _components(op), downgrade)
        return
    basis = [index_value(downgrade, op, size) for size in op.basis]
    op.update(dynamic_basis=basis, static_basis=[DYNAMIC] * len(basis))
    if downgrade.is_generic:
        op.form = Form.of(type(op), DictionaryAttr({}), op.attributes, op.operand_types, op.result_types)


@RELEASES.downgrades(LinearizeIndex)
def expand_linearization(op: LinearizeIndex, downgrade: Downgrade) -> None:
    if not downgrade.has_op(LinearizeIndex):
        terms = [_expr(op, index) * stride for index, stride in zip(op.multi_index, _strides(op), strict=True)]
        _replace_by_applications(op, [sum(terms, ConstantExpr(0))], downgrade)


def _expr(op: Operation, index: Index) -> AffineExpr:
    """The op's operands are the symbols."""
    return ConstantExpr(index) if isinstance(index, int) else SymbolExpr(op.operands.index(index))


def _strides(op: DelinearizeIndex | LinearizeIndex) -> list[AffineExpr]:
    strides: list[AffineExpr] = [ConstantExpr(1)]
    for bound in reversed(op.bounds[1:]):
        assert bound is not None
        strides.insert(0, strides[0] * _expr(op, bound))
    return strides[: op.component_count]


def _components(op: DelinearizeIndex) -> list[AffineExpr]:
    index, strides = _expr(op, op.linear_index), _strides(op)
    remainders = [index, *(index % stride for stride in strides)]
    return [remainder.floordiv(stride) for remainder, stride in zip(remainders, strides, strict=False)]


def _replace_by_applications(op: Operation, exprs: Sequence[AffineExpr], downgrade: Downgrade) -> None:
    for result, expr in zip(op.results, exprs, strict=True):
        apply = downgrade.insert(op, Apply.of(AffineMap(0, len(op.operands), [expr]), op.operands))
        apply.set_attributes(op.attributes)
        result.replace_uses_with(apply.result)
    op.erase()
