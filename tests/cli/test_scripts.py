"""The flags around a transform script, and scripts of other releases."""

import pytest

HANDLE = "!transform.any_op"
TO_HANDLE = f"({HANDLE}) -> {HANDLE}"
PAYLOAD = """\
func.func @f(%x: tensor<4xf32>) -> (tensor<4xf32>, f32) {
  %k = arith.constant 2.0 : f32
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e, %k : tensor<4xf32>, f32
}
"""
MATCH = f'%exp = transform.structured.match ops{{["linalg.exp"]}} in %root : {TO_HANDLE}'
GENERALIZE = f"%generic = transform.structured.generalize %exp : {TO_HANDLE}"
SPOIL = (
    f'%k = transform.structured.match ops{{["arith.constant"]}} in %root : {TO_HANDLE}',
    "%three = transform.param.constant 3.0 : f32 -> !transform.any_param",
    f'transform.annotate %k "value" = %three : {HANDLE}, !transform.any_param',
)
LLVM_18_TILING = f"%tiled, %loop = transform.structured.tile_using_for %exp [2] : ({HANDLE}) -> ({HANDLE}, {HANDLE})"
LLVM_20_PASS = f'%0 = transform.apply_registered_pass "cse" to %exp {{options = ""}} : {TO_HANDLE}'
LLVM_17_PEELING = f"%0 = transform.loop.peel %exp : ({HANDLE}) -> {HANDLE}"


def sequence(*steps, name="@__transform_main", more=""):
    head = f"transform.named_sequence {name}(%root: {HANDLE} {{transform.readonly}}{more}) {{"
    return "\n".join([head, *steps, "transform.yield", "}"])


def script(*sequences):
    return "\n".join(["module attributes {transform.with_named_sequence} {", *sequences, "}\n"])


def include(name):
    return f"transform.include {name} failures(propagate) (%root) : ({HANDLE}) -> ()"


def preload(paths):
    return f"--transform-preload-library=transform-library-paths={paths}", "--transform-interpreter"


def line_of(step, text):
    return text.splitlines().index(step) + 1


def test_entry_point(opt):
    text = PAYLOAD + script(sequence(), sequence(MATCH, GENERALIZE, name="@other"))
    assert "linalg.generic" not in opt("--transform-interpreter", text=text).stdout
    assert "linalg.generic" in opt("--transform-interpreter=entry-point=other", text=text).stdout


def test_further_arguments_and_a_tagged_root(opt):
    inner = f'module attributes {{transform.target_tag = "here"}} {{\n{PAYLOAD}}}\n'
    text = PAYLOAD + inner + script(sequence(GENERALIZE, more=f", %exp: {HANDLE} {{transform.consumed}}"))
    flag = "--transform-interpreter=debug-payload-root-tag=here"
    outer, tagged = opt(f"{flag} debug-bind-trailing-args=linalg.exp", text=text).stdout.split("target_tag")
    assert "linalg.generic" in tagged and "linalg.generic" not in outer
    assert "expects 1 extra value bindings, but 0 were provided" in opt(flag, text=text, status=1).stderr


def test_a_folder_of_libraries_holds_the_whole_script(opt, tmp_path):
    (tmp_path / "lib").mkdir()
    declaration = f"transform.named_sequence private @steps({HANDLE} {{transform.readonly}})"
    (tmp_path / "lib/a.mlir").write_text(script(declaration, sequence(include("@steps"))))
    (tmp_path / "lib/b.mlir").write_text(script(sequence(MATCH, GENERALIZE, name="@steps")))
    output = opt(*preload("lib"), text=PAYLOAD).stdout
    assert "linalg.generic" in output and "transform" not in output


def test_private_sequences_of_one_name_stay_apart(opt, tmp_path):
    own = sequence(MATCH, GENERALIZE, name="private @helper")
    (tmp_path / "lib.mlir").write_text(script(own, sequence(include("@helper"), name="@steps")))
    declaration = f"transform.named_sequence private @steps({HANDLE} {{transform.readonly}})"
    main = sequence(include("@steps"), include("@helper"))
    text = PAYLOAD + script(declaration, sequence(*SPOIL, name="private @helper"), main)
    output = opt(*preload("lib.mlir"), text=text).stdout
    assert "linalg.generic" in output and "arith.constant 3.0" in output


def test_faults_of_a_library_have_its_places(opt, tmp_path):
    failing = f"%0:2 = transform.split_handle %root : ({HANDLE}) -> ({HANDLE}, {HANDLE})"
    (tmp_path / "lib.mlir").write_text(script(sequence(failing)))
    assert opt(*preload("lib.mlir"), text=PAYLOAD, status=1).stderr.startswith("lib.mlir:3:8: error:")
    assert "doubly defined symbol" in opt(*preload("lib.mlir,lib.mlir"), text=PAYLOAD, status=1).stderr
    assert "'none' is neither a file nor a directory" in opt(*preload("none"), text=PAYLOAD, status=1).stderr


def test_explain_names_each_step(opt):
    text = PAYLOAD + script(sequence(MATCH, GENERALIZE, *SPOIL))
    first = f"<stdin>:3:8: remark: transform.structured.generalize at <stdin>:{line_of(GENERALIZE, text)}:"
    second = f"<stdin>:2:8: remark: transform.annotate at <stdin>:{line_of(SPOIL[-1], text)}:"
    whole = opt("--transform-interpreter", "--explain", text=text).stderr
    assert whole.index(first) < whole.index(second)
    narrowed = opt("--transform-interpreter", "--explain=transform.annotate", text=text).stderr
    assert second in narrowed and first not in narrowed


def test_a_wrong_step_is_blamed_on_its_line(opt):
    text = PAYLOAD + script(sequence(MATCH, *SPOIL, GENERALIZE))
    done = opt("--transform-interpreter", "--check-rewrites", text=text, status=1)
    blame = f"<stdin>:{line_of(SPOIL[-1], text)}:1: error: 'transform.annotate' changed the meaning of @f"
    assert done.stderr.startswith(blame)


def test_a_script_ends_where_the_rewrites_do(opt):
    text = PAYLOAD + script(sequence(MATCH, *SPOIL, GENERALIZE))
    output = opt("--transform-interpreter", "--max-rewrites=1", text=text).stdout
    assert "arith.constant 3.0" in output and "linalg.generic" not in output
    found = opt("--transform-interpreter", "--bisect=grep -q 'linalg.exp ins' {}", text=text).stderr
    assert "after rewrite 2 of 2" in found and f"generalize at <stdin>:{line_of(GENERALIZE, text)}:" in found


@pytest.mark.parametrize("step", [LLVM_17_PEELING, LLVM_18_TILING, LLVM_20_PASS])
def test_a_script_of_another_release_is_text(opt, step):
    text = PAYLOAD + script(sequence(MATCH, step))
    done = opt("--canonicalize", text=text)
    assert step.split(" = ", 1)[1].replace("%exp", "%0") in done.stdout
    assert "warning: the transform script is not LLVM 22's" in done.stderr
    for flag in "--transform-interpreter", "--source-release=22":
        refusal = opt(flag, text=text, status=1).stderr
        assert refusal.startswith(f"<stdin>:{line_of(step, text)}:") and "warning" not in refusal


def test_a_script_from_before_named_sequences_is_text(opt):
    steps = '^bb0(%root: !pdl.operation):\n  %0 = transform.structured.match ops{["linalg.exp"]} in %root\n'
    done = opt("--source-release=16", text=f"transform.sequence failures(propagate) {{\n{steps}}}\n")
    assert '%0 = transform.structured.match ops{["linalg.exp"]} in %arg0\n' in done.stdout and not done.stderr


def test_a_slip_in_an_op_that_no_release_writes_otherwise_is_an_error(opt):
    assert "error: expected" in opt(text=script(sequence(MATCH.replace(" in ", " "))), status=1).stderr


def test_a_wrong_value_is_no_sign_of_another_release(opt):
    step = f"%new = transform.structured.interchange %exp iterator_interchange = [-1, 0] : {TO_HANDLE}"
    assert "error: 'transform.structured.interchange' op" in opt(text=script(sequence(MATCH, step)), status=1).stderr
