"""--extract."""

import pytest

INPUT = """\
func.func @twice(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = arith.addi %x, %x : tensor<2xi32>
  return %a : tensor<2xi32>
}
func.func @main(%x: tensor<2xi32>, %n: index) -> (tensor<2xi32>, tensor<2xi32>) {
  %w = arith.constant dense_resource<used> : tensor<2xi32>
  %v = arith.constant dense_resource<other> : tensor<2xi32>
  %squares = arith.muli %w, %w : tensor<2xi32>
  %a = arith.subi %x, %v : tensor<2xi32>
  %b = arith.muli %a, %squares : tensor<2xi32>
  %c = call @twice(%b) : (tensor<2xi32>) -> tensor<2xi32>
  %d = arith.addi %c, %a : tensor<2xi32>
  %one = arith.constant 1 : index
  %e:2 = scf.for %i = %one to %n step %one iter_args(%p = %d, %q = %b) -> (tensor<2xi32>, tensor<2xi32>) {
    %f = arith.xori %p, %w : tensor<2xi32>
    scf.yield %f, %p : tensor<2xi32>, tensor<2xi32>
  }
  return %e#0, %e#1 : tensor<2xi32>, tensor<2xi32>
}
{-# dialect_resources: {builtin: {used: "0x040000000200000003000000", other: "0x040000000100000001000000"}} #-}
"""
T = "tensor<2xi32>"


@pytest.fixture
def extract(opt):
    def run(part, *flags, text=INPUT, **options):
        return opt(f"--extract={part}", "--keep-names", *flags, text=text, **options)

    return run


def test_a_range_runs_with_its_weights_and_callees(extract, command):
    part = extract("%b..%d").stdout
    assert f"func.func @extracted(%a: {T}) -> ({T}, {T})" in part
    assert "used:" in part and "other" not in part and "@main" not in part
    done = command("tensoropt-run", "-", f"--input=dense<[1, 10]> : {T}", text=part)
    assert done.stdout == f"dense<[4, 90]> : {T}\ndense<[9, 190]> : {T}\n"
    assert extract("10..12").stdout == part


@pytest.mark.parametrize(
    ("part", "signature", "returned"),
    [
        ("%d,depth=0", f"(%a: {T}, %c: {T})", "%d"),
        ("%d,depth=1", f"(%x: {T}, %b: {T})", "%d"),
        ("%d", f"(%x: {T})", "%d"),
        ("12", f"(%x: {T})", "%d"),
        ("%e#1,depth=0", f"(%n: index, %b: {T}, %d: {T})", "%e#1"),
        ("%f", f"(%p: {T})", "%f"),
        ("%d..%f", f"(%n: index, %a: {T}, %b: {T}, %c: {T})", "%e#0, %e#1"),
        ("@twice,%a", f"(%x: {T})", "%a"),
    ],
)
def test_what_becomes_an_argument_and_a_result(extract, part, signature, returned):
    function = extract(part).stdout.partition("@extracted")[2]
    assert function.startswith(signature) and f"return {returned} :" in function


def test_passes_run_on_the_part(extract):
    assert "arith.subi" not in extract("%b..%d", "--canonicalize", "--cse").stdout


def test_unknown_ops_come_whole_and_with_what_has_no_type(extract):
    text = """
    my.global @table : i32
    my.global @unused : i32
    func.func @f(%x: f32) -> f32 {
      %a = arith.negf %x : f32
      %token = my.open @table, %a
      %b = my.read %token {mode = "fast"}
      %c = arith.negf %b : f32
      my.close %token
      return %c : f32
    }"""
    part = extract("%b..%c", "--allow-unregistered-dialect", text=text).stdout
    assert "@extracted(%a: f32) -> f32" in part and "my.global @table" in part and "@unused" not in part
    assert '%token = my.open @table, %a\n    %b = my.read %token {mode = "fast"}\n' in part
    assert "@extracted(%a: f32) {" in extract("%token,depth=0", "--allow-unregistered-dialect", text=text).stdout


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("%b..12", "invalid value '%b..12' for '--extract'"),
        ("", "invalid value '' for '--extract'"),
        ("%square", "no op in a function has a result named '%square' (did you mean '%squares'?)"),
        ("%a", "<stdin>:2:8: error: more than one value is named '%a'"),
        ("%d..%b", "'%b' comes before '%d'"),
        ("2..9", "cannot extract a range that spans functions"),
        ("18", "no op that can be extracted starts on line 18"),
        ("@mian,%a", "no function '@mian' with a body (did you mean '@main'?)"),
    ],
)
def test_errors(extract, part, message):
    done = extract(part, status=1)
    assert message in done.stderr and not done.stdout
