"""Random steps of a transform script, each chosen to suit the payload as it then is."""

from random_programs.builder import listed

from tensoropt.dialects.linalg.ops import Generic, Pack, Structured, UnPack
from tensoropt.dialects.scf.ops import For, Forall
from tensoropt.dialects.tensor.ops import Pad

ANY = "!transform.any_op"
STEPS = []  # Each with a test of whether an op suits it.

_PATTERN_SETS = [
    "canonicalization",
    "linalg.tiling_canonicalization",
    "linalg.decompose_pack_unpack",
    "linalg.decompose_pad",
    "linalg.fold_unit_extent_dims_via_reshapes",
    "linalg.fold_unit_extent_dims_via_slices",
    "scf.for_loop_canonicalization",
    "memref.resolve_ranked_shaped_type_result_dims",
    "tensor.fold_tensor_empty",
    "tensor.fold_into_pack_and_unpack",
    "tensor.merge_consecutive_insert_extract_slice",
    "tensor.bubble_up_extract_slice",
    "tensor.fold_tensor_subset_ops",
]


class Step:
    """The lines of one step. It finds its own targets, so it is a whole script."""

    def __init__(self, b, function):
        self.b, self.function, self.lines = b, function, []

    def write(self, text, operand_types, result_types):
        """Gives the op's results."""
        results = [self.b.fresh("%h") for _ in result_types]
        self.lines.append(
            f"{listed(results)} = transform.{text} : ({listed(operand_types)}) -> ({listed(result_types)})"
        )
        return results

    def handle(self, op, type_=ANY):
        alike = [it for it in self.function.walk_inside_out(type(op)) if it.name == op.name]
        (found,) = self.write(f'structured.match ops{{["{op.name}"]}} in %payload', [ANY], [type_])
        return self.write(f"split_handle {found}", [type_], [type_] * len(alike))[alike.index(op)]

    def sizes(self, numbers, takes_parameters=True):
        """The list's text and the types of its operands. Some sizes become parameters, or dynamic."""
        entries, types = [*numbers], []
        has_dynamic = any("tile_size" in it.attributes.entries for it in self.function.walk())
        for at, number in enumerate(numbers):
            if number and has_dynamic and self.b.chance(0.1):
                (entries[at],) = self.write("structured.match attributes {tile_size} in %payload", [ANY], [ANY])
                types.append(ANY)
            elif number and takes_parameters and self.b.chance(0.05):
                entries[at] = self.b.fresh("%h")
                types.append("!transform.param<i64>")
                self.lines.append(f"{entries[at]} = transform.param.constant {number} : i64 -> {types[-1]}")
        return f"[{listed(entries)}]", types


def random_step(b, function):
    """The step's name and its lines, or None if no step suits any op."""
    ops = [*function.walk()]
    options = [(take, targets) for take, suits in STEPS if (targets := [*filter(suits, ops)])]
    if not options:
        return None
    take, targets = b.pick(*options)
    written = Step(b, function)
    take(b, written, b.pick(*targets, targets[-1]))
    return take.__name__, written.lines


def with_script(payload, lines):
    entry = f"transform.named_sequence @__transform_main(%payload: {ANY} {{transform.readonly}})"
    body = "".join(f"  {line}\n" for line in [*lines, "transform.yield"])
    return f"module attributes {{transform.with_named_sequence}} {{\n{payload}\n{entry} {{\n{body}}}\n}}\n"


def step(suits, weight=1):
    """`suits` is a predicate, or the kinds of op."""
    test = (lambda op: isinstance(op, suits)) if isinstance(suits, type | tuple) else suits

    def register(function):
        STEPS.extend([(function, test)] * weight)
        return function

    return register


def _typed(op):
    return f'!transform.op<"{op.name}">'


def _iterators(op):
    if isinstance(op, Structured):
        return op.iterator_types
    return ["parallel"] * len((op.source if isinstance(op, Pack) else op.results[0]).shape)


def _has_loops(op):
    return isinstance(op, (Structured, Pad, Pack, UnPack)) and len(_iterators(op)) > 0


def _tile_sizes(b, op, reduction_rate=0.6):
    """For at most three loops, so that the result runs quickly. At least one is not 0."""
    iterators = _iterators(op)
    tiled = [at for at, kind in enumerate(iterators) if b.chance(0.6 if kind == "parallel" else reduction_rate)]
    tiled = b.shuffled(tiled)[:3] or [b.rng.randrange(len(iterators))]
    return [b.pick(1, 2, 2, 2, 3, 3, 4, 5, 9) if at in tiled else 0 for at in range(len(iterators))]


def _trimmed(b, sizes):
    """Trailing zeros may be left out."""
    while not sizes[-1] and b.chance(0.5):
        sizes.pop()
    return sizes


def _order(b, count):
    return b.shuffled(range(count))


@step(_has_loops, weight=4)
def tile_using_for(b, s, op):
    numbers = _trimmed(b, _tile_sizes(b, op))
    target, (sizes, types) = s.handle(op), s.sizes(numbers)
    order = f" interchange = {_order(b, len(_iterators(op)))}" * b.chance(0.3)
    results = [ANY] * (1 + sum(map(bool, numbers)))
    s.write(f"structured.tile_using_for {target} tile_sizes {sizes}{order}", [ANY, *types], results)


@step(_has_loops, weight=3)
def tile_using_forall(b, s, op):
    target, (sizes, types) = s.handle(op), s.sizes(_trimmed(b, _tile_sizes(b, op, reduction_rate=0.1)))
    text = f"structured.tile_using_forall {target} {b.pick('tile_sizes', 'num_threads')} {sizes}"
    s.write(text, [ANY, *types], [ANY] * 2)


@step(lambda op: _has_loops(op) and op.results, weight=3)
def fuse(b, s, op):
    flags = b.some(["apply_cleanup", "use_forall"], 0.3)
    numbers = _tile_sizes(b, op, reduction_rate=0.1 if "use_forall" in flags else 0.6)
    order = f" interchange {_order(b, len(numbers))}" * b.chance(0.3)
    results = [ANY] * (2 if "use_forall" in flags else 1 + sum(map(bool, numbers)))
    s.write(f"structured.fuse {s.handle(op)} tile_sizes {numbers}{order} {{{listed(flags)}}}", [ANY], results)


@step(lambda op: isinstance(op, Structured) and op.results and "reduction" in op.iterator_types, weight=3)
def tile_reduction(b, s, op):
    reductions = [at for at, kind in enumerate(op.iterator_types) if kind == "reduction"]
    tiled = b.shuffled(reductions)[: b.pick(1, 1, 2)]
    sizes = [b.pick(1, 2, 2, 3, 4) if at in tiled else 0 for at in range(len(op.iterator_types))]
    loop, by = b.pick(*[("for", "tile_sizes")] * 2, ("forall", "tile_sizes"), ("forall", "num_threads"))
    dims = f" reduction_dims = {sorted(tiled)}" * b.chance(0.7)
    text = f"structured.tile_reduction_using_{loop} {s.handle(op)}{dims} by {by} = {sizes}"
    s.write(text, [ANY], [ANY] * (2 * len(op.results) + 2))


def _loops_that_use(op):
    users = [user for result in op.results for user in result.users]
    loops = [it for sibling in op.block or () if isinstance(sibling, (For, Forall)) for it in sibling.walk()]
    return [it for it in loops if isinstance(it, (For, Forall)) and any(it is x or it.encloses(x) for x in users)]


@step(lambda op: _has_loops(op) and _loops_that_use(op), weight=8)
def fuse_into_containing_op(b, s, op):
    loop = b.pick(*_loops_that_use(op))
    s.write(f"structured.fuse_into_containing_op {s.handle(op)} into {s.handle(loop)}", [ANY] * 2, [ANY] * 2)


@step(lambda op: isinstance(op, Structured) and not isinstance(op, Generic))
def generalize(b, s, op):
    s.write(f"structured.generalize {s.handle(op)}", [ANY], [ANY])


@step(lambda op: isinstance(op, Structured) and len(op.iterator_types) > 1)
def interchange(b, s, op):
    (generic,) = s.write(f"structured.generalize {s.handle(op)}", [ANY], [ANY])
    order = _order(b, len(op.iterator_types))
    return s.write(f"structured.interchange {generic} iterator_interchange = {order}", [ANY], [ANY])


@step(lambda op: isinstance(op, Structured) and len([*op.body]) < 6)
def specialize(b, s, op):
    """A named op comes back from other loops."""
    (target,) = [s.handle(op)] if isinstance(op, Generic) else interchange(b, s, op)
    s.write(f"structured.specialize {target}", [ANY], [ANY])


def _is_structured_on_tensors(op):
    return isinstance(op, Structured) and op.has_tensors and op.iterator_types


@step(_is_structured_on_tensors, weight=3)
def pad(b, s, op):
    loops = b.some(range(len(op.iterator_types)), 0.7)
    multiples = f" pad_to_multiple_of {[b.pick(1, 2, 3, 4) for _ in loops]}" * (bool(loops) and b.chance(0.75))
    number = b.pick(0, 0, 0, 1, -128)
    values = [f"{number}{'.0' * str(it).startswith('f')} : {it}" for it in op.scalar_types]
    attributes = [f"padding_dimensions = {loops}", f"padding_values = [{listed(values)}]"]
    attributes += [f"nofold_flags = {[b.pick(0, 1) for _ in op.operands]}"] * b.chance(0.3)
    attributes += [f'copy_back_op = "{b.pick("none", "linalg.copy")}"'] * b.chance(0.5)
    s.write(f"structured.pad {s.handle(op)}{multiples} {{{listed(attributes)}}}", [ANY], [ANY] * 3)


@step(lambda op: _is_structured_on_tensors(op) and len(op.iterator_types) < 6, weight=3)
def pack(b, s, op):
    numbers = [min(it, 4) for it in _tile_sizes(b, op, reduction_rate=0.4)]
    target, (sizes, types) = s.handle(op), s.sizes(numbers, takes_parameters=False)
    s.write(f"structured.pack {target} packed_sizes = {sizes}", [ANY, *types], [ANY])


def _packed_op(op):
    """The structured op that a pack feeds, or that feeds an unpack."""
    neighbours = [*op.result.users] if isinstance(op, Pack) else [op.source.op] if isinstance(op, UnPack) else []
    return next((it for it in neighbours if isinstance(it, Structured) and op.inner_dims_pos), None)


@step(_packed_op, weight=10)
def pack_transpose(b, s, op):
    rank = len(_iterators(op))
    orders = [f"outer_perm = {_order(b, rank)}", f"inner_perm = {_order(b, len(op.inner_dims_pos))}"]
    text = f"structured.pack_transpose {s.handle(op)} with_compute_op({s.handle(_packed_op(op))})"
    s.write(f"{text} {' '.join(b.some(orders, 0.7) or orders)}", [ANY] * 2, [ANY] * 3)


@step(Pack, weight=3)
def lower_pack(b, s, op):
    option = " {lowerPadLikeWithInsertSlice = false}" * b.chance(0.3)
    results = [f'!transform.op<"{it}">' for it in ("tensor.pad", "tensor.expand_shape", "linalg.transpose")]
    s.write(f"structured.lower_pack {s.handle(op, _typed(op))}{option}", [_typed(op)], results)


@step(UnPack, weight=3)
def lower_unpack(b, s, op):
    option = " {lowerUnpadLikeWithExtractSlice = false}" * b.chance(0.3)
    names = "tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"
    results = [f'!transform.op<"{it}">' for it in names]
    s.write(f"structured.lower_unpack {s.handle(op, _typed(op))}{option}", [_typed(op)], results)


@step(For, weight=3)
def peel(b, s, op):
    s.write(f"loop.peel {s.handle(op, _typed(op))}{' {peel_front = true}' * b.chance(0.3)}", [_typed(op)], [ANY] * 2)


@step(Forall, weight=3)
def forall_to_for(b, s, op):
    s.write(f"loop.forall_to_for {s.handle(op)}", [ANY], [ANY] * len(op.induction_vars))


@step(For, weight=2)
def apply_licm(b, s, op):
    s.lines.append(f"transform.apply_licm to {s.handle(op)} : {ANY}")


@step((For, Forall, Pad, Pack, UnPack), weight=2)
def apply_patterns(b, s, op):
    sets = " ".join(f"transform.apply_patterns.{it}" for it in b.rng.sample(_PATTERN_SETS, b.pick(1, 2, 4)))
    target = s.handle(op if isinstance(op, For | Forall) and b.chance(0.3) else s.function)
    s.lines.append(f"transform.apply_patterns to {target} {{ {sets} }}{' {apply_cse}' * b.chance(0.5)} : {ANY}")
