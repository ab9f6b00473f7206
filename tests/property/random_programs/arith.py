"""Integer and float arithmetic, on scalars and elementwise."""

from .builder import BOOL, FLOATS, INTEGERS, typed
from .operands import cast, condition, constant, operand
from .steps import ANYTHING, step

WRAPPING = ["addi", "subi", "muli", "shli"]
DIVISIONS = ["divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui"]
INTEGER_FAMILIES = [
    ["addi", "subi"],
    ["addi", "subi", "muli"],
    ["muli", *DIVISIONS],
    ["andi", "ori", "xori"],
    ["shli", "shrsi", "shrui"],
    ["minsi", "minui", "maxsi", "maxui"],
]
FLOAT_FAMILIES = [["addf", "subf"], ["mulf", "divf", "remf"], ["minimumf", "maximumf", "minnumf", "maxnumf"]]
INTEGER_PREDICATES = ["eq", "ne", "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
# In postfix. x is the value consumed, y another, c any constant, and a type converts to that type.
INTEGER_IDIOMS = [
    "x y subi x subi", "x y addi y subi", "x y addi x subi", "x y subi y addi", "x y -1 muli addi", "x c muli c muli",
    "x c addi c addi", "c x subi c subi", "x c subi c addi", "x 3 muli 3 divsi", "x 8 muli 8 divui", "x y andi x andi",
    "x y xori y xori", "x x -1 xori andi", "x -1 xori x ori", "x i8 i16 i64", "x i8 i32 i16", "x i64 i32 i8",
    "x i8 i32 y i8 i32 andi", "x i16 i64 y i16 i64 xori", "x i8 i32 y i8 i32 cmpi", "x i1 i32 0 cmpi",
    "x i32 16 shrsi i16", "x i8 i64 index", "x index i32 index", "x i8 f32 c cmpf", "x f64 f32", "x i8 f32 f16",
    "x i32 f32 i32",
]  # fmt: skip
FLOAT_IDIOMS = ["x negf y negf mulf", "x negf y negf divf", "x 0.0 mulf", "x f32 f16 f32", "x f16 f64 f32", "c isnan"]
FLOAT_PREDICATES = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"]


def _overflow(b):
    return f" overflow<{b.pick('nsw', 'nuw', 'nsw, nuw')}>" if b.chance(0.35) else ""


def _fastmath(b):
    return f" fastmath<{b.pick('nnan, nsz', 'contract', 'ninf', 'fast')}>" if b.chance(0.3) else ""


def _splat(b, type_, text=None):
    return cast(b, constant(b, type_._replace(static=(True,) * type_.rank), text), type_)


def _partner(b, value):
    """A second operand, such as makes an identity hold."""
    related = [it for it in (value, *value.related, *value.related) if it.type == value.type]
    if b.chance(0.35):
        return b.pick(*related)
    return _splat(b, value.type) if b.chance(0.6) else operand(b, value.type)


@step(ANYTHING, weight=6)
def binary(b, lhs, family=None):
    element = lhs.type.element
    family = family or b.pick(*(FLOAT_FAMILIES if element in FLOATS else INTEGER_FAMILIES))
    name = b.pick(*family)
    if name in DIVISIONS and element == "i1":
        name = "muli"
    if name in DIVISIONS:
        rhs = _splat(b, lhs.type, b.pick("1", "2", "3", "7", "8", "-5"))
    elif name.startswith("sh") and element != "i1" and b.chance(0.8):
        rhs = _splat(b, lhs.type, str(b.pick(0, 1, 3, INTEGERS[element] // 2, INTEGERS[element] - 1)))
    else:
        lhs, rhs = b.pick(list, b.shuffled)([lhs, _partner(b, lhs)])
    return _binary(b, name, lhs, rhs, family)


def _binary(b, name, lhs, rhs, family=None):
    flags = _fastmath(b) if lhs.type.element in FLOATS else _overflow(b) if name in WRAPPING else ""
    text = f"arith.{name} {lhs}, {rhs}{flags} : {lhs.type}"
    return b.op(text, lhs.type, related=(lhs, rhs), sequel=lambda it: binary(b, it, family))


@step(ANYTHING, weight=2)
def unary(b, source):
    type_ = source.type
    if type_.element in FLOATS:
        name = b.pick("arith.negf", "math." + b.pick("absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt"))
        text = f"{name} {source}{_fastmath(b)} : {type_}"
    elif type_.element != "index" and b.chance(0.3):
        text = f"math.{b.pick('absi', 'ctlz', 'cttz', 'ctpop')} {typed(source)}"
    else:
        ones = _splat(b, type_, "true" if type_.element == "i1" else "-1")
        text = f"arith.{b.pick('xori', 'xori', 'muli')} {source}, {ones} : {type_}"
    return b.op(text, type_, related=(source,), sequel=lambda it: b.pick(unary, binary)(b, it))


def _conversions(old, new):
    widths = INTEGERS | FLOATS
    if "index" in (old, new):
        return ["index_cast", "index_castui"] if old != new and {old, new} <= set(INTEGERS) else []
    same_bits = ["bitcast"] if widths[old] == widths[new] else []
    if (old in FLOATS) != (new in FLOATS):
        return same_bits + (["fptosi", "fptoui"] if old in FLOATS else ["sitofp", "uitofp"])
    if old in FLOATS:
        return same_bits or ["extf" if widths[old] < widths[new] else "truncf"]
    return same_bits or (["extsi", "extui"] if widths[old] < widths[new] else ["trunci"])


@step(ANYTHING, weight=4)
def convert(b, source, element=None):
    old = source.type.element
    element = element or b.pick(*INTEGERS, *FLOATS, *(FLOATS if old in FLOATS else INTEGERS))
    if not (names := _conversions(old, element)):
        return None
    name, type_ = b.pick(*names), source.type.of(element)
    flags = _overflow(b) if name == "trunci" else _fastmath(b) if name in ("extf", "truncf") else ""

    def sequel(value):
        return b.pick(convert, compare)(b, value) if b.chance(0.7) else convert(b, value, old)

    return b.op(f"arith.{name} {source}{flags} : {source.type} to {type_}", type_, related=(source,), sequel=sequel)


@step(ANYTHING, weight=2)
def compare(b, lhs, rhs=None):
    lhs, rhs = b.pick(list, list, b.shuffled)([lhs, rhs or _partner(b, lhs)])
    is_float = lhs.type.element in FLOATS
    name = f"cmpf {b.pick(*FLOAT_PREDICATES)}" if is_float else f"cmpi {b.pick(*INTEGER_PREDICATES)}"

    def sequel(mask):
        if b.chance(0.5):
            return b.pick(unary, convert, compare)(b, mask)
        return select(b, lhs, cast(b, mask, lhs.type.of("i1")), b.pick(rhs, None))

    return b.op(f"arith.{name}, {lhs}, {typed(rhs)}", lhs.type.of("i1"), sequel=sequel)


@step(ANYTHING, weight=2)
def select(b, value, mask=None, other=None):
    type_ = value.type
    mask = mask or (condition(b) if b.chance(0.6) else operand(b, type_.of("i1")))
    if b.chance(0.2) and type_.element in INTEGERS:
        value, other = (_splat(b, type_, it) for it in (("true", "false") if type_.element == "i1" else "10"))
    elif b.chance(0.05):
        other = b.op(f"ub.poison : {type_}", type_)
    arms = b.shuffled([value, other or _partner(b, value)])
    types = type_ if mask.type == BOOL else f"{mask.type}, {type_}"
    text = f"arith.select {mask}, {arms[0]}, {arms[1]} : {types}"
    return b.op(text, type_, related=tuple(arms), sequel=lambda it: select(b, cast(b, it, type_), mask))


@step(ANYTHING)
def extended(b, lhs):
    if lhs.type.element in FLOATS or lhs.type.element == "index":
        return None
    name = b.pick("addui", "mulsi", "mului")
    rhs = _splat(b, lhs.type, b.pick("0", "1")) if lhs.type.element != "i1" and b.chance(0.4) else _partner(b, lhs)
    high = lhs.type.of("i1") if name == "addui" else lhs.type
    types = f"{lhs.type}, {high}" if name == "addui" else lhs.type
    return b.pick(*b.ops(f"arith.{name}_extended {lhs}, {rhs} : {types}", [lhs.type, high]))


@step(ANYTHING, weight=8)
def idiom(b, x):
    if x.type.element == "i1":
        return None
    stack, named = [], {"x": x, "y": operand(b, x.type)}
    for word in b.pick(*(FLOAT_IDIOMS if x.type.element in FLOATS else INTEGER_IDIOMS)).split():
        type_ = stack[-1].type if stack else x.type
        if word in named:
            value = named[word]
        elif word == "c" or (word[-1].isdigit() and not word[0].isalpha()):
            value = _splat(b, type_, None if word == "c" else word)
        elif word in INTEGERS or word in FLOATS:
            source = stack.pop()
            value = source if word == type_.element else convert(b, source, word)
        elif word == "negf":
            value = b.op(f"arith.negf {typed(stack.pop())}", type_)
        elif word == "isnan":
            value = b.op(f"math.{b.pick('isnan', 'isinf', 'isfinite')} {typed(stack.pop())}", type_.of("i1"))
        elif word.startswith("cmp"):
            value = compare(b, stack.pop(-2), stack.pop())
        else:
            value = _binary(b, word, stack.pop(-2), stack.pop())
        if value is None:
            return None
        stack.append(value)
    return stack[-1]
