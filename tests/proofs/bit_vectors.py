"""What arith's integer ops mean, in SMT-LIB's bit vectors. It shares nothing with the folds or the interpreter."""

from typing import NamedTuple

from proofs.solver import Fact, all_of, any_of, declare
from tensoropt.dialects.arith.ops.families import width_of
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import VectorType


class Lane(NamedTuple):
    """A scalar, or one element of a vector."""

    bits: str
    is_poison: str = "false"


# Of the operands `a` and `b`.
_VALUES = {
    **{f"{name}i": f"(bv{name} a b)" for name in ("add", "sub", "mul", "and", "or", "xor")},
    "shli": "(bvshl a b)",
    "shrui": "(bvlshr a b)",
    "shrsi": "(bvashr a b)",
    "divui": "(bvudiv a b)",
    "divsi": "(bvsdiv a b)",
    "remui": "(bvurem a b)",
    "remsi": "(bvsrem a b)",
    "ceildivui": "(bvadd (bvudiv a b) (ite (= (bvurem a b) zero) zero one))",
    "ceildivsi": "(bvadd (bvsdiv a b) (ite (and (distinct (bvsrem a b) zero) (bvsge (bvxor a b) zero)) one zero))",
    "floordivsi": "(bvsub (bvsdiv a b) (ite (and (distinct (bvsrem a b) zero) (bvslt (bvxor a b) zero)) one zero))",
    "maxsi": "(ite (bvsgt a b) a b)",
    "maxui": "(ite (bvugt a b) a b)",
    "minsi": "(ite (bvslt a b) a b)",
    "minui": "(ite (bvult a b) a b)",
}
_REMAINDERS = {"divui": "(bvurem a b)", "divsi": "(bvsrem a b)"} | dict.fromkeys(
    ["shrui", "shrsi"], "(bvxor a (bvshl (bvlshr a b) b))"
)
_WHOLE = {"addui_extended": ("bvadd", False), "mului_extended": ("bvmul", False), "mulsi_extended": ("bvmul", True)}
_IS_SIGNED = {"nsw": True, "nuw": False}


def _number(number, width):
    return f"(_ bv{number} {width})"


def _resized(bits, width, new_width, is_signed):
    if new_width <= width:
        return f"((_ extract {new_width - 1} 0) {bits})"
    return f"((_ {'sign' if is_signed else 'zero'}_extend {new_width - width}) {bits})"


def _for_each_form(function):
    """An op's form is all that it looks at."""
    answers = {}

    def remembering(op):
        if op.form not in answers:
            answers[op.form] = function(op)
        return answers[op.form]

    return remembering


@_for_each_form
def _meaning(op):
    """For one lane: the bits of each result, what makes them poison, and what makes the op undefined."""
    name, width, result_width = (
        op.name.removeprefix("arith."),
        width_of(op.operand_types[-1]),
        width_of(op.result_types[-1]),
    )
    signs = [_IS_SIGNED[flag] for flag in sorted(getattr(op, "overflow_flags", ()))]
    poison, undefined = ["a_is_poison", "b_is_poison"][: len(op.operands)], []

    def doubled(is_signed, *operands):
        return " ".join(_resized(it, width, 2 * width, is_signed) for it in operands)

    if name == "select":
        return ["(ite (= a #b1) b c)"], ["a_is_poison", "(ite (= a #b1) b_is_poison c_is_poison)"], []
    if name == "cmpi":
        relation = {"eq": "=", "ne": "distinct"}.get(op.predicate, f"bv{op.predicate}")
        return [f"(ite ({relation} a b) #b1 #b0)"], poison, []
    if name in _WHOLE:
        operator, is_signed = _WHOLE[name]
        whole = f"({operator} {doubled(is_signed, 'a', 'b')})"
        return (
            [f"((_ extract {width - 1} 0) {whole})", f"((_ extract {width + result_width - 1} {width}) {whole})"],
            poison,
            [],
        )
    if name in ("extsi", "extui", "trunci", "index_cast", "index_castui", "bitcast"):
        bits = _resized("a", width, result_width, name in ("extsi", "index_cast"))
        return [bits], poison + [f"(distinct a {_resized(bits, result_width, width, it)})" for it in signs], []

    bits = _VALUES[name]
    for is_signed in signs:
        exact = f"({bits[1:].split()[0]} {doubled(is_signed, 'a')} {doubled(is_signed and name != 'shli', 'b')})"
        poison.append(f"(distinct {exact} {doubled(is_signed, bits)})")
    if getattr(op, "is_exact", False):
        poison.append(f"(distinct {_REMAINDERS[name]} zero)")
    if name.startswith("sh"):
        poison.append(f"(bvuge b {_number(width, width)})")
    if "div" in name or "rem" in name:
        undefined += "b_is_poison", "(= b zero)"
    if name.endswith("divsi"):
        undefined.append(f"(and (not a_is_poison) (= a {_number(1 << width - 1, width)}) (= b (bvneg one)))")
    return [bits], poison, undefined


def _lane_count(type_):
    return type_.element_count if isinstance(type_, VectorType) else 1


def any_lanes(type_):
    """Every value of the type, with poison in any of its lanes."""
    sort = f"(_ BitVec {width_of(type_)})"
    return [Lane(declare("bits", sort), declare("is_poison", "Bool")) for _ in range(_lane_count(type_))]


@_for_each_form
def _constant_lanes(op):
    width, lanes = width_of(op.result.type), range(_lane_count(op.result.type))
    if op.name == "ub.poison":
        return [Lane(_number(0, width), "true") for _ in lanes]
    elements = [op.value.element(lane) if isinstance(op.value, DenseElementsAttr) else op.value for lane in lanes]
    return [Lane(_number(it.bits if hasattr(it, "bits") else it.unsigned, width)) for it in elements]


class Outcome(NamedTuple):
    lanes: list[Lane]  # Of all that the block returns.
    is_undefined: Fact

    def refines(self, before):
        """Poison and undefined behaviour may become anything, and all else must stay."""
        pairs = zip(before.lanes, self.lanes, strict=True)
        kept = [
            Fact(f"(or {old.is_poison} (and (not {new.is_poison}) (= {old.bits} {new.bits})))") for old, new in pairs
        ]
        return before.is_undefined | all_of([~self.is_undefined, *kept])


def run(block, arguments):
    values, undefined = dict(arguments), []
    for op in block.ops()[:-1]:
        if op.is_constant:
            values[op.result] = _constant_lanes(op)
            continue
        results, poison, faults = _meaning(op)
        width = width_of(op.operand_types[-1])
        values.update({result: [] for result in op.results})
        for lane in range(_lane_count(op.result_types[0])):
            # A scalar condition serves each lane.
            operands = zip("abc", [values[it][lane % len(values[it])] for it in op.operands], strict=False)
            names = "".join(f"({name} {it.bits})({name}_is_poison {it.is_poison})" for name, it in operands)
            let = f"(let ({names}(zero {_number(0, width)})(one {_number(1, width)}))"
            undefined += [Fact(f"{let} {it})") for it in faults]
            for result, bits in zip(op.results, results, strict=True):
                values[result].append(Lane(f"{let} {bits})", f"{let} (or {' '.join(poison)}))"))
    return Outcome([lane for it in block.last.operands for lane in values[it]], any_of(undefined))
