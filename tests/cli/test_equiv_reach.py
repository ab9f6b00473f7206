"""The checker says "no difference" only of what it tried."""

import shlex

import pytest

from tensoropt import parse
from tensoropt.execute.equivalence.comparison import CheckOptions, compare_programs
from tensoropt.ir.cloning import Cloner


def verdict(before, after, inputs=100):
    programs = [parse(text, allow_unregistered=True) for text in (before, after)]
    return compare_programs(*programs, CheckOptions(inputs=inputs))["f"]


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def function(arguments, result, body):
    return f"func.func @f({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}\n"


# Sizes and values.

DOUBLED = function("%x: !t", "!t", "%r = arith.addi %x, %x : !t")
TILED = """%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%rows = arith.constant {0} : index
%columns = arith.constant {1} : index
%m = tensor.dim %x, %c0 : !t
%n = tensor.dim %x, %c1 : !t
%m_end = affine.max affine_map<()[s0] -> ({2})>()[%m]
%n_end = affine.max affine_map<()[s0] -> ({3})>()[%n]
%r = scf.for %i = %c0 to %m_end step %rows iter_args(%a = %x) -> !t {{
  %b = scf.for %j = %c0 to %n_end step %columns iter_args(%out = %a) -> !t {{
    %h = affine.min affine_map<(d0)[s0] -> ({0}, s0 - d0)>(%i)[%m]
    %w = affine.min affine_map<(d0)[s0] -> ({1}, s0 - d0)>(%j)[%n]
    %part = tensor.extract_slice %x[%i, %j] [%h, %w] [1, 1] : !t to !t
    %sum = arith.addi %part, %part : !t
    %next = tensor.insert_slice %sum into %out[%i, %j] [%h, %w] [1, 1] : !t into !t
    scf.yield %next : !t
  }}
  scf.yield %b : !t
}}"""


def matrices(text):
    return "!t = tensor<?x?xi32>\n" + text


@pytest.mark.parametrize(("rows", "columns"), [(16, 64), (100, 128), (1024, 7)])
def test_a_remainder_that_a_tiling_drops(rows, columns):
    def tiled(*ends):
        return matrices(function("%x: !t", "!t", TILED.format(rows, columns, *ends)))

    assert verdict(matrices(DOUBLED), tiled("s0", "s0"), 5).status == "same"
    assert verdict(matrices(DOUBLED), tiled(f"1, s0 - s0 mod {rows}", "s0"), 5).status == "different"
    assert verdict(tiled("s0", f"1, s0 - s0 mod {columns}"), matrices(DOUBLED), 5).status == "different"


def test_a_size_that_cannot_be_afforded_is_no_pass():
    tiled = function("%x: !t", "!t", TILED.format(2**30, 2, f"1, s0 - s0 mod {2**30}", "s0"))
    found = verdict(matrices(DOUBLED), matrices(tiled))
    assert found.status == "unchecked" and f"{2**30 - 1} as dim 0 of argument 0" in found.detail


def test_a_constant_that_meets_no_size_calls_for_none():
    body = """%c = arith.constant 1000000007 : i64
%d = arith.constant 0 : index
%e = tensor.extract %x[%d] : tensor<?xi64>"""
    text = function("%x: tensor<?xi64>", "i64", body + "\n%r = arith.remsi %e, %c : i64")
    assert verdict(text, text).status == "same"


def compared(type_, constant, comparison, steps="", operand="%x"):
    bit = type_.rpartition("x")[0] + "xi1>" if "<" in type_ else "i1"
    body = f"{steps}\n%c = arith.constant {constant} : {type_}\n%r = arith.{comparison}, {operand}, %c : {type_}"
    return function(f"%x: {type_}", bit, body)


SHIFTED = """%k = arith.constant 77 : i32
%m = arith.constant 3 : i32
%a = arith.muli %x, %m : i32
%y = arith.addi %a, %k : i32"""
HALVED = "%k = arith.constant 0.5 : f32\n%y = arith.mulf %x, %k : f32"
SWITCH = """func.func @f(%x: i32) -> i32 {
  cf.switch %x : i32, [default: ^other, 4711: ^special]
^special:
  %one = arith.constant 1 : i32
  return %one : i32
^other:
  return %x : i32
}"""
INDEX_SWITCH = """%c0 = arith.constant 0 : index
%n = tensor.dim %x, %c0 : tensor<?xf32>
%r = scf.index_switch %n -> index
case 300 { scf.yield %c0 : index }
default { scf.yield %n : index }"""
TRIPS = """%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%late = arith.constant 700 : index
%r = scf.for %i = %c0 to %x step %c1 iter_args(%sum = %c0) -> index {
  %early = arith.cmpi slt, %i, %late : index
  %term = arith.select %early, %c1, %c0 : index
  %next = arith.addi %sum, %term : index
  scf.yield %next : index
}"""
POSITIONS = """%r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    outs(%x : tensor<?xi1>) {
^bb0(%unused: i1):
  %i = linalg.index 0 : index
  %c = arith.constant 500 : index
  %b = arith.cmpi slt, %i, %c : index
  linalg.yield %b : i1
} -> tensor<?xi1>"""
CALLED = compared("i64", 90210, "cmpi slt").replace("@f", "private @g") + function(
    "%x: i64", "i1", "%r = func.call @g(%x) : (i64) -> i1"
)
BOTH = """%a = arith.constant 1234 : i32
%b = arith.constant 98765 : i32
%p = arith.cmpi eq, %x, %a : i32
%q = arith.cmpi slt, %y, %b : i32
%r = arith.andi %p, %q : i1"""
AREA = """%c = arith.constant 1009 : index
%s = arith.muli %x, %y : index
%r = arith.cmpi slt, %s, %c : index"""
NARROWED = """%c0 = arith.constant 0 : index
%n = tensor.dim %x, %c0 : tensor<?xf32>
%b = arith.index_cast %n : index to i8
%r = arith.index_cast %b : i8 to index"""
TABLE = f"dense<{[*range(1000, 41000, 100)]}>"


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (compared("i64", 10**12, "cmpi slt"), "slt", "sle"),
        (compared("i8", 200, "cmpi ugt"), "ugt", "uge"),
        (compared("i128", 10**30, "cmpi slt"), "slt", "sle"),
        *[(compared(it, 6.1, "cmpf olt"), "olt", "ole") for it in ("f16", "bf16", "f32", "f64", "f128")],
        (compared("f32", 0.1, "cmpf ole"), "0.1", "0.10000001"),
        (compared("tensor<512x512xf32>", "dense<1234.5>", "cmpf ogt"), "ogt", "oge"),
        (compared("tensor<3xi32>", "dense<[10, 2000, 30000]>", "cmpi slt"), "2000", "2001"),
        (compared("tensor<400xi32>", TABLE, "cmpi slt"), " 5700,", " 5701,"),
        (compared("i32", 30077, "cmpi slt", SHIFTED, "%y"), "slt", "sle"),
        (compared("f32", 50.25, "cmpf olt", HALVED, "%y"), "olt", "ole"),
        (SWITCH, "constant 1", "constant 2"),
        (function("%x: tensor<?xf32>", "index", INDEX_SWITCH), "yield %c0", "yield %n"),
        (function("%x: index", "index", TRIPS), "slt", "sle"),
        (function("%x: tensor<?xi1>", "tensor<?xi1>", POSITIONS), "slt", "sle"),
        (CALLED, "slt", "sle"),
    ],
    ids=lambda it: it if len(it) < 12 else "",
)
def test_a_threshold_is_tried(text, old, new):
    assert verdict(text, text, 3).status == "same"
    assert verdict(text, changed(text, old, new), 3).status == "different"


def test_thresholds_are_tried_together():
    for text in function("%x: i32, %y: i32", "i1", BOTH), function("%x: index, %y: index", "i1", AREA):
        assert verdict(text, changed(text, "slt", "sle")).status == "different"


def test_a_size_outgrows_a_narrow_type():
    text = function("%x: tensor<?xf32>", "index", NARROWED)
    assert verdict(text, changed(text, "i8", "i64")).status == "different"


def test_a_bound_in_an_affine_map_is_tried():
    size = "%c0 = arith.constant 0 : index\n%{} = tensor.dim %x, %c0 : tensor<?xi8>\n".format
    bounded = size("n") + "%r = affine.min affine_map<(d0) -> (d0, 4000)>(%n)"
    before, after = (function("%x: tensor<?xi8>", "index", body) for body in (size("r"), bounded))
    assert verdict(before, after).detail == "result 0 is 4001 before and 4000 after"


def test_a_large_argument_is_not_a_splat():
    type_ = "tensor<100000000xi8>"
    text = function(f"%x: {type_}", "i8", f"%i = arith.constant 1 : index\n%r = tensor.extract %x[%i] : {type_}")
    assert verdict(text, changed(text, "constant 1", "constant 2")).status == "unchecked"


# Weights.


def weighted(scale, bias, type_="tensor<4xf32>", ops=("mulf", "addf")):
    body = f"""%scale = arith.constant dense_resource<{scale}> : {type_}
%bias = arith.constant dense_resource<{bias}> : {type_}
%p = arith.{ops[0]} %x, %scale : {type_}
%r = arith.{ops[1]} %p, %bias : {type_}"""
    return function(f"%x: {type_}", type_, body)


ELIDED = weighted("__elided__", "__elided__")


def test_elided_weights_of_two_files_are_matched_only_by_a_type_of_their_own():
    assert verdict(ELIDED, ELIDED).status == "unchecked"
    assert verdict(ELIDED, changed(ELIDED, "addf", "subf")).status == "different"
    assert verdict(weighted("__elided__", "b"), weighted("__elided__", "b")).status == "same"


@pytest.mark.parametrize("names", ["ab", "cd", "ef", "gh"])
def test_small_integer_weights_are_told_apart(names):
    before, after = (weighted(*order, "tensor<i32>", ("muli", "addi")) for order in (names, names[::-1]))
    assert verdict(before, after).status == "different"


def test_a_weight_may_be_negative_and_the_counterexample_shows_it(command, tmp_path):
    before = weighted("a", "b")
    after = changed(
        before, "%p = arith.mulf %x, %scale", "%s = math.absf %scale : tensor<4xf32>\n%p = arith.mulf %x, %s"
    )
    (tmp_path / "before.mlir").write_text(before)
    (tmp_path / "after.mlir").write_text(after)
    _, *commands = command("tensoropt-equiv", "before.mlir", "after.mlir", status=1).stdout.splitlines()
    assert len({command(*shlex.split(line)).stdout for line in commands}) == 2


def test_a_pass_keeps_elided_weights_apart():
    def after_pass(change):
        before = parse(ELIDED)
        after = before.rooted_at(Cloner().op(before.root))
        change(*[op for op in after.root.walk() if op.dialect == "arith"])
        return compare_programs(before, after)["f"].status

    def swap(scale, bias, product, total):
        product.set_operand(1, bias.results[0])
        total.set_operand(1, scale.results[0])

    assert after_pass(lambda scale, bias, *_: bias.move_to(scale.block, scale)) == "same"
    assert after_pass(swap) == "different"


def test_merging_elided_weights_is_neither_right_nor_wrong(opt):
    assert "weights of one type were merged" in opt("--cse", "--check-rewrites", text=ELIDED, status=2).stderr


# Liberties.

PRODUCT = """!m = tensor<104x104xf32>
func.func @f(%a: !m, %b: !m, %x: !m) -> (!m, !m) {
  %zeros = arith.constant dense<0.0> : !m
  %scale = arith.constant dense<1.5> : !m
  %p = linalg.matmul ins(%a, %b : !m, !m) outs(%zeros : !m) -> !m
  %q = arith.maximumf %p, %zeros : !m
  %y = arith.mulf %x, %scale : !m
  return %q, %y : !m, !m
}"""
HALVES = """%a0 = tensor.extract_slice %a[0, 0] [104, 52] [1, 1] : !m to tensor<104x52xf32>
  %a1 = tensor.extract_slice %a[0, 52] [104, 52] [1, 1] : !m to tensor<104x52xf32>
  %b0 = tensor.extract_slice %b[0, 0] [52, 104] [1, 1] : !m to tensor<52x104xf32>
  %b1 = tensor.extract_slice %b[52, 0] [52, 104] [1, 1] : !m to tensor<52x104xf32>
  %h = linalg.matmul ins(%a1, %b1 : tensor<104x52xf32>, tensor<52x104xf32>) outs(%zeros : !m) -> !m
  %p = linalg.matmul ins(%a0, %b0 : tensor<104x52xf32>, tensor<52x104xf32>) outs(%h : !m) -> !m"""
SPLIT = changed(PRODUCT, "%p = linalg.matmul ins(%a, %b : !m, !m) outs(%zeros : !m) -> !m", HALVES)


def test_the_order_of_a_sum_excuses_its_own_error_alone():
    assert "allowing for summation order" in verdict(PRODUCT, SPLIT, 12).detail
    assert "allowing for summation order" in verdict(SPLIT, PRODUCT, 12).detail
    assert verdict(PRODUCT, changed(SPLIT, "1.5", "1.5000001"), 12).detail.startswith("result 1")
    assert verdict(PRODUCT, changed(SPLIT, "maximumf", "maxnumf"), 12).detail.startswith("result 0")
    assert verdict(PRODUCT, changed(SPLIT, "%q, %y", "%p, %y"), 12).detail.startswith("result 0")


def beside(type_, first, second):
    body = f"%zero = arith.constant 0.0 : {type_}\n%c = arith.constant 0.25 : {type_}\n{first}\n{second}"
    arguments, results = f"%x: {type_}, %y: {type_}, %z: {type_}", f"{type_}, {type_}"
    return f"func.func @f({arguments}) -> ({results}) {{\n{body}\nreturn %r, %s : {results}\n}}".replace("T", type_)


@pytest.mark.parametrize("type_", ["f16", "bf16", "f32", "f64", "f128"])
@pytest.mark.parametrize(
    ("flags", "before", "after"),
    [
        ("nsz", "%r = arith.addf %x, %zero F : T", "%r = arith.maximumf %x, %x : T"),
        (
            "reassoc",
            "%t = arith.addf %x, %y F : T\n%r = arith.addf %t, %z F : T",
            "%t = arith.addf %y, %z : T\n%r = arith.addf %x, %t : T",
        ),
        (
            "reassoc",
            "%t = arith.mulf %x, %y F : T\n%r = arith.mulf %t, %z F : T",
            "%t = arith.mulf %y, %z : T\n%r = arith.mulf %x, %t : T",
        ),
        ("contract", "%t = arith.mulf %x, %y F : T\n%r = arith.addf %t, %z F : T", "%r = math.fma %x, %y, %z : T"),
    ],
    ids=["zero", "sum", "product", "fma"],
)
def test_a_flag_reaches_its_own_result_alone(type_, flags, before, after):
    def elsewhere(body):
        return body.replace("%r", "%s").replace("%t", "%u").replace("F", "")

    flagged = beside(type_, before.replace("F", f"fastmath<{flags}>"), elsewhere(before))
    assert verdict(flagged, beside(type_, after, elsewhere(before))).status == "same"
    assert verdict(flagged, beside(type_, after, elsewhere(after))).detail.startswith("result 1")


def test_a_folded_function_excuses_no_other_call():
    before = beside("f32", "%r = math.exp %c : T", "%s = math.exp %x : T")
    after = changed(before, "math.exp %c", "arith.constant 1.2840256")
    assert verdict(before, after).detail.endswith("allowing for library")
    nudged = "%k = arith.constant 1.000001 : f32\n%e = math.exp %x : f32\n%s = arith.mulf %e, %k"
    assert verdict(before, changed(after, "%s = math.exp %x", nudged)).detail.startswith("result 1")


# What cannot be run.

FOLDABLE = "%c = arith.constant 0 : i32\n%r = arith.addi %x, %c : i32"
FOREIGN = f""""util.func"() <{{sym_name = "g"}}> ({{
^bb0(%x: i32):
{FOLDABLE}
"util.return"(%r) : (i32) -> ()
}}) : () -> ()
"""
LOOSE = f'%x = "t.source"() : () -> i32\n{FOLDABLE}\n"t.sink"(%r) : (i32) -> ()\n'
CALLER = """func.func private @outside(i32) -> i32
func.func @h(%x: i32) -> i32 {
  %y = func.call @f(%x) : (i32) -> i32
  %z = func.call @outside(%y) : (i32) -> i32
  return %z : i32
}
""" + function("%x: i32", "i32", FOLDABLE)


@pytest.mark.parametrize(("text", "name"), [(FOREIGN, "@g"), (LOOSE, "(top level)"), (CALLER, "@h")], ids="gth")
def test_a_change_that_was_not_run_is_no_pass(opt, text, name):
    flags = "--canonicalize", "--allow-unregistered-dialect"
    done = opt(*flags, "--check-rewrites", text=text, status=2)
    assert f"could not check {name} after pass 'canonicalize'" in done.stderr
    assert done.stdout == opt(*flags, text=text).stdout
    assert "0 not checked" in opt(*flags, "--check-rewrites", text=done.stdout).stderr


def test_what_only_one_file_has():
    def statuses(before, after):
        found = compare_programs(
            *[parse(DOUBLED.replace("!t", "i8") + it, allow_unregistered=True) for it in (before, after)]
        )
        return {name: it.status for name, it in found.items() if name != "f"}

    public, private = (function("%r: i8", "i8", "").replace("@f", it) for it in ("@g", "private @g"))
    assert statuses("", public) == statuses(public, "") == {"g": "unchecked"}
    assert statuses("", private) == statuses(private, "") == statuses(FOREIGN, FOREIGN) == {}
    assert statuses(FOREIGN, changed(FOREIGN, "addi", "subi")) == {"g": "unchecked"}
    user = '"t.call"() {callee = @g} : () -> ()\n'
    assert statuses(private + user, user) == {"g": "unchecked"}
