"""Evaluates the ops that depend only on constants. The rewriter's notes give the `Program` that holds the blobs."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.linalg.ops import Fill, Generic
from tensoropt.dialects.linalg.transforms.fusion.bodies import facts_about
from tensoropt.dialects.linalg.utils.cost import Cost, byte_count, element_count, op_cost
from tensoropt.dialects.linalg.utils.operands import rearrangement
from tensoropt.dialects.tensor.ops import CollapseShape, Empty, ExpandShape, ExtractSlice
from tensoropt.execute import require_run_extra
from tensoropt.ir.builtin.elements import DenseElementsAttr, DenseResourceAttr, is_bit
from tensoropt.ir.builtin.resources import has_blob, resource_bytes
from tensoropt.ir.builtin.types import FloatType, IndexType, IntegerType, RankedTensorType, Type
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()
FAST_MATH_PATTERNS = PatternSet()

_MOST_GROWTH = 4096  # Bytes of constants, for each op evaluated.
_MOST_TRIPS = 2**27
_MOST_VIEWS = 8
_VIEWS = (CollapseShape, ExpandShape, ExtractSlice)

# IEEE 754 or integer arithmetic fixes each bit of these. The other functions differ from one library to the next.
_EXACT_FUNCTIONS = {
    f"math.{name}"
    for name in [
        "absf",
        "absi",
        "ceil",
        "copysign",
        "ctlz",
        "ctpop",
        "cttz",
        "floor",
        "fma",
        "round",
        "roundeven",
        "sqrt",
        "trunc",
    ]
}


def _is_plain(type_: Type) -> bool:
    if not isinstance(type_, RankedTensorType) or not type_.is_static or type_.encoding is not None:
        return False
    return isinstance(type_.element, IntegerType | IndexType | FloatType) and type_.element_count > 0


class Known(NamedTuple):
    """A value that is a constant, a view of one, a fill or an empty tensor."""

    ops: list[Operation]  # Those that give it, in order.
    stored: int  # The bytes that it takes in the file.


def known(value: Value, rewriter: Rewriter) -> Known | None:
    views: list[Operation] = []
    while isinstance(op := value.op, _VIEWS) and len(op.operands) == 1 and len(views) < _MOST_VIEWS:
        views.insert(0, op)
        value = op.operands[0]
    if op is None or (isinstance(value.type, RankedTensorType) and not _is_plain(value.type)):
        return None
    if isinstance(op, Empty):
        return Known([op, *views], 0)
    if isinstance(op, Fill) and op.value.op and op.value.op.is_constant and (dest := op.outputs[0].producer(Empty)):
        return Known([op.value.op, dest, op, *views], 0)
    constant, program = value.constant, rewriter.notes[Program]
    if not isinstance(op, Constant) or (
        isinstance(constant, DenseResourceAttr) and not has_blob(program, constant.key)
    ):
        return None
    is_splat = isinstance(constant, DenseElementsAttr) and constant.is_splat
    return Known([op, *views], 0 if is_splat else byte_count(value.type))


def _is_only_for(user: Operation, source: Known) -> bool:
    """Whether it leaves the file with that user."""
    pairs = zip(source.ops, [*source.ops[1:], user], strict=True)
    return all(len(op.results[0].users) == 1 and following in op.results[0].users for op, following in pairs)


def _sources(op: Generic, rewriter: Rewriter) -> list[Known] | Skip | None:
    """Of all that it uses, if that is known, includes a weight, and is about as large as the results."""
    if not op.results or not all(map(_is_plain, op.result_types)) or not all(known(it, rewriter) for it in op.operands):
        return None
    inside = dict.fromkeys(op.walk())
    used = [it for user in inside for it in user.operands if it.block is not None and it.block.parent not in inside]
    found = [known(it, rewriter) for it in dict.fromkeys(used)]
    sources = [it for it in found if it is not None]
    if len(sources) < len(found) or not any(it.stored for it in sources) or facts_about(op.body, rewriter).effects:
        return None
    growth = sum(map(byte_count, op.result_types)) - sum([it.stored for it in sources if _is_only_for(op, it)])
    if growth > _MOST_GROWTH:
        return Skip(f"the constants would grow by {growth:,} bytes")
    return sources if element_count(op.loop_sizes) <= _MOST_TRIPS else None


def can_compute(op: Operation, rewriter: Rewriter) -> bool:
    """Whether NumPy is there. If not, the program gets one warning."""
    program = rewriter.notes[Program]
    try:
        require_run_extra()
    except MlirError:
        message = "arithmetic on weights is left to run time; to evaluate it now: pip install 'tensoropt[run]'"
        if all(it.message != message for it in program.warnings):
            program.warnings.append(Diagnostic("warning", message, op))
        return False
    return True


def _evaluate(op: Generic, rewriter: Rewriter, *, exact: bool) -> Outcome:
    sources = _sources(op, rewriter)
    if sources is None or isinstance(sources, Skip):
        return sources
    functions = [it.name for it in op.walk() if it.name.startswith(("math.", "complex."))]
    if exact and (inexact := [name for name in functions if name not in _EXACT_FUNCTIONS]):
        return Skip(f"the last bit of `{inexact[0]}` depends on the library; -O=fast-math allows that")
    if not can_compute(op, rewriter):
        return None
    from tensoropt.execute.interpreter.evaluation import evaluate

    ops = dict.fromkeys([it for source in sources for it in source.ops])
    constants = evaluate([*ops, op], rewriter.notes[Program], exact=exact)
    if isinstance(constants, str):
        return Skip(f"its result is no constant: {constants}")
    rewriter.remark((op_cost(op) or Cost()).times(-1).as_change)
    return [rewriter.insert(Constant.of(it)).result for it in constants]


@PATTERNS.pattern(Generic, fed_by=(Constant, CollapseShape, ExpandShape), when=lambda op: len(op.operands) == 2)
def transpose_weight(op: Generic, rewriter: Rewriter) -> Outcome:
    """transpose(weight) -> weight, also of a resource and through reshapes. It needs no NumPy."""
    read = rearrangement(op)
    if read is None or not read.is_permutation or not _is_plain(type_ := op.result.tensor_type):
        return None
    source = known(op.inputs[0], rewriter)
    if (
        source is None
        or any(isinstance(it, ExtractSlice) for it in source.ops)
        or op.inputs[0].tensor_type.element_count != type_.element_count
    ):
        return None
    if source.stored > _MOST_GROWTH and not _is_only_for(op, source):
        return Skip("the weight has other users, so the file would hold it twice")
    constant = source.ops[0].results[0].constant
    if isinstance(constant, DenseResourceAttr) and not is_bit(type_.element):
        data = resource_bytes(rewriter.notes[Program], constant.key) or b""
        constant = DenseElementsAttr.from_raw(data, type_) if len(data) == source.stored else None
    if not isinstance(constant, DenseElementsAttr):
        return None
    dims = read.projected_dims or ()
    rewriter.remark((op_cost(op) or Cost()).times(-1).as_change)
    return Constant.of(
        constant.reshaped(op.inputs[0].tensor_type).transposed([*map(dims.index, range(len(dims)))], type_)
    )


@PATTERNS.pattern(Generic, when=lambda op: op.has_tensors and not op.has_dynamic_sizes)
def evaluate_on_weights(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(weights) -> weights, where every machine would give the same bits."""
    return _evaluate(op, rewriter, exact=True)


@FAST_MATH_PATTERNS.pattern(Generic, when=lambda op: op.has_tensors and not op.has_dynamic_sizes, changes_rounding=True)
def approximate_on_weights(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(weights) -> weights, also with functions such as exp, and with sums in any order."""
    return _evaluate(op, rewriter, exact=False)
