"""tensoropt-diff."""

import re

import pytest

LAYER = """\
  %e{n} = tensor.empty() : tensor<4xf32>
  %v{n} = linalg.generic {{indexing_maps = [#same, #same], iterator_types = ["parallel"]}} ins(%v{m} : tensor<4xf32>) outs(%e{n} : tensor<4xf32>) {{
  ^bb0(%x: f32, %y: f32):
    %s = arith.subf %x, %k : f32
    linalg.yield %s : f32
  }} -> tensor<4xf32>
"""  # noqa: E501
MODEL = f"""\
#same = affine_map<(i) -> (i)>
func.func @f(%v0: tensor<4xf32>, %k: f32) -> tensor<4xf32> {{
{"".join(LAYER.format(n=n + 1, m=n) for n in range(5))}  return %v5 : tensor<4xf32>
}}
"""


@pytest.fixture
def diff(command, tmp_path):
    def run(before, after, *flags, status=1):
        (tmp_path / "a.mlir").write_text(before)
        return command("tensoropt-diff", "a.mlir", "-", *flags, text=after, status=status)

    return run


def changes(done):
    return [" ".join(line.split()) for line in done.stdout.splitlines()[2:] if line[0] in "+-"]


@pytest.mark.parametrize("flag", ["--mlir-print-op-generic", "--mlir-print-debuginfo", "--target-release=16"])
def test_names_locations_and_syntax_do_not_count(diff, opt, flag):
    assert not diff(MODEL, opt(flag, text=MODEL).stdout, status=0).stdout


def test_an_inserted_op_is_one_line(diff, opt):
    edited = MODEL.replace("  %e3 =", "  %extra = tensor.empty() : tensor<4xf32>\n  %e3 =")
    done = diff(opt(text=MODEL).stdout, opt(text=edited).stdout)
    assert changes(done) == ["+ %new_4 = tensor.empty() : tensor<4xf32>"]


def test_an_op_inserted_into_a_chain_changes_its_user_alone(diff):
    edited = MODEL.replace("ins(%v2", "ins(%n").replace("  %e3 =", "  %n = arith.negf %v2 : tensor<4xf32>\n  %e3 =")
    assert [line[:5] for line in changes(diff(MODEL, edited))] == ["+ %n ", "- %v3", "+ %v3"]


def test_a_changed_op_is_shown_at_its_line_in_each_file(diff):
    lines = re.sub(r"%v(\d)", r"%w\1", MODEL).splitlines(keepends=True)
    lines[17] = lines[17].replace("subf", "addf")
    done = diff(MODEL, "\n\n" + "".join(lines))
    assert changes(done) == ["- %s = arith.subf %x, %k : f32", "+ %s = arith.addf %x, %k : f32"]
    assert "@@ a.mlir:18 <stdin>:20\n" in done.stdout


def test_an_inserted_argument_changes_the_signature_alone(diff, opt):
    edited = opt(text=MODEL.replace("@f(", "@f(%first: tensor<4xf32>, ")).stdout
    assert [line[:11] for line in changes(diff(MODEL, edited))] == ["- func.func", "+ func.func"]


def test_other_operands_are_a_difference(diff):
    text = "func.func @f(%a: f32, %b: f32) -> f32 {\n %c = arith.subf %a, %b : f32\n return %c : f32\n}"
    assert len(changes(diff(text, text.replace("%a: f32, %b: f32", "%b: f32, %a: f32")))) == 2
    assert not diff(text, text.replace("subf", "addf"), "-q").stdout


def test_weights_are_compared_but_not_printed(diff):
    text = f"""
    %0 = arith.constant dense_resource<w> : tensor<999xi8>
    %1 = arith.constant dense<"0x{"01" * 998}02"> : tensor<999xi8>
    {{-# dialect_resources: {{builtin: {{w: "0x01000000{"AB" * 998}CD"}}}} #-}}"""
    for edited in text.replace("CD", "CE"), text.replace('02"', '03"'):
        done = diff(text, edited)
        assert len(changes(done)) == 2 and len(done.stdout) < 800


def test_unknown_ops(diff):
    text = "%a = my.make 1\n%b = my.make 2\nmy.use %a with %b\n"
    diff(text, text.replace("%a", "%x"), status=0)
    assert changes(diff(text, text.replace("%a", "%x").replace("1", "3"))) == ["- %a = my.make 1", "+ %a = my.make 3"]


def test_trouble_is_status_2(diff, command):
    assert "<stdin>:1:" in diff(MODEL, "func.func @f(", status=2).stderr
    assert "cannot read 'none.mlir'" in command("tensoropt-diff", "a.mlir", "none.mlir", status=2).stderr
    assert "only one of" in command("tensoropt-diff", "-", "-", status=2).stderr
