"""The index and complex dialects."""

from .arith import INTEGER_PREDICATES
from .builder import BOOL, FLOATS, INDEX, Type
from .operands import literal, operand
from .steps import step

INDEX_FAMILIES = [["add", "sub", "mul"], ["and", "or", "xor"], ["maxs", "maxu", "mins", "minu"]]
PARTIAL = ["divs", "divu", "ceildivs", "ceildivu", "floordivs", "rems", "remu", "shl", "shrs", "shru"]
COMPLEX_FAMILIES = [["add", "sub"], ["mul", "div"], ["neg", "conj"], ["exp", "log"], ["sqrt", "tanh", "sign"]]

AN_INDEX = lambda it: it.type == INDEX, lambda b: b.pick(_index_constant, lambda b: operand(b, INDEX))(b)
A_FLOAT = lambda it: it.type.shape is None and it.type.element in FLOATS, lambda b: operand(b, Type(b.pick(*FLOATS)))


def _index_constant(b):
    return b.op(f"index.constant {b.pick(0, 0, 1, 1, 2, 5, -1, -7, 2**31, -(2**31), 2**32 + 1, 2**62)}", INDEX)


@step(AN_INDEX, weight=3)
def index_binary(b, lhs, name=None):
    name = name or b.pick(*b.pick(*INDEX_FAMILIES, PARTIAL))
    if name in PARTIAL:
        operands = lhs, b.op(f"index.constant {b.pick(1, 2, 3, 31, 40 if 'sh' in name else -3)}", INDEX)
    else:
        operands = b.pick(list, list, b.shuffled)([lhs, _index_constant(b) if b.chance(0.7) else operand(b, INDEX)])
    result = b.op(f"index.{name} {operands[0]}, {operands[1]}", INDEX)
    result.sequel = lambda it: index_binary(b, it, name) if b.chance(0.6) else index_comparison(b, it)
    return result


@step(AN_INDEX)
def index_comparison(b, lhs):
    lhs, rhs = b.pick(list, list, b.shuffled)([lhs, lhs if b.chance(0.1) else _index_constant(b)])
    return b.op(f"index.cmp {b.pick(*INTEGER_PREDICATES)}({lhs}, {rhs})", BOOL)


@step(AN_INDEX)
def index_casts(b, value):
    type_ = Type(b.pick("i1", "i8", "i32", "i64"))
    narrow = b.op(f"index.cast{b.pick(*'su')} {value} : index to {type_}", type_)
    return b.op(f"index.cast{b.pick(*'su')} {b.pick(narrow, operand(b, type_))} : {type_} to index", INDEX)


@step(A_FLOAT, weight=3)
def complex_arithmetic(b, real):
    """Goes from a float to a float, so that no other step meets a complex number."""
    part, type_ = real.type, f"complex<{real.type}>"
    flags = b.pick("", "", " fastmath<nsz>", " fastmath<nnan, nsz>", " fastmath<reassoc, nsz>")

    def write(text):
        b.write(f"{(name := b.fresh('%z'))} = {text} : {type_}")
        return name

    def constant():
        parts = b.pick(("0.0", "0.0"), ("-0.0", "-0.0"), ("1.0", "0.0"), [literal(b, part.element) for _ in range(2)])
        return write(f"complex.constant [{parts[0]} : {part}, {parts[1]} : {part}]")

    z = write(f"complex.create {real}, {operand(b, part)}") if b.chance(0.8) else constant()
    other = constant() if b.chance(0.7) else write(f"complex.create {operand(b, part)}, {real}")
    family = b.pick(*COMPLEX_FAMILIES)
    for _ in range(b.pick(1, 2, 2, 3)):
        z = write(f"complex.{b.pick(*family)} {z}{f', {other}' * (family in COMPLEX_FAMILIES[:2])}{flags}")
    if b.chance(0.2):
        parts = [b.op(f"complex.{name} {z} : {type_}", part) for name in ("re", "im")]
        z = write(f"complex.create {parts[0]}, {parts[1]}")
    if b.chance(0.15):
        return b.op(f"complex.{b.pick('eq', 'neq')} {z}, {other} : {type_}", BOOL)
    return b.op(f"complex.{b.pick('re', 're', 'im', 'im', 'abs')} {z} : {type_}", part)
