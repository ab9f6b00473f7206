"""--explain, --explain-missed, --diff and --keep-names."""

SLICES = """\
func.func @window(%image: tensor<8x8xf32>, %x: i32) -> (tensor<2x2xf32>, i32) {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %rows = tensor.extract_slice %image[2, 0] [4, 8] [1, 1] : tensor<8x8xf32> to tensor<4x8xf32>
  %tile = tensor.extract_slice %rows[1, 3] [2, 2] [1, 1] {a.note = "[red]"} : tensor<4x8xf32> to tensor<2x2xf32>
  return %tile, %same : tensor<2x2xf32>, i32
}
func.func @other(%x: i32) -> i32 {
  %y = builtin.unrealized_conversion_cast %x : i32 to i32
  return %y : i32
}
"""
MERGE = "--merge-consecutive-insert-extract"

OVERLAP = """\
func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>, %i: index, %v: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%v : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %first = tensor.insert_slice %a into %fill[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %padded = tensor.pad %b low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  %second = tensor.insert_slice %padded into %first[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %second : tensor<8xf32>
}
"""


def remarks(done):
    return [line for line in done.stderr.splitlines() if ": remark: " in line]


def test_explain_shows_name_line_and_diff(opt):
    done = opt(MERGE, "--explain", text=SLICES)
    assert done.stdout == opt(MERGE, text=SLICES).stdout
    assert "<stdin>:9:8: remark: identity_conversion_cast: cast(x : T to T) -> x" in remarks(done)
    assert '\n  - %tile = tensor.extract_slice %rows[1, 3] [2, 2] [1, 1] {a.note = "[red]"} :' in done.stderr
    assert "\n  + %new0 = tensor.extract_slice %image[3, 3] [2, 2] [1, 1] :" in done.stderr
    assert "\n    %same becomes %x\n" in done.stderr


def test_explain_narrowed(opt):
    assert len(remarks(opt(MERGE, "--explain", text=SLICES))) == 3
    assert len(remarks(opt(MERGE, "--explain=@window", text=SLICES))) == 2
    assert len(remarks(opt(MERGE, "--explain=identity_conversion_cast", text=SLICES))) == 1
    assert not remarks(opt(MERGE, "--explain=identity_conversion_cast,@window", text=SLICES))
    assert "did you mean 'identity_conversion_cast'" in opt("--explain=identity_conversion", status=1).stderr


def test_missed_gives_each_reason_once(opt):
    done = opt("--canonicalize", "--canonicalize", "--explain-missed", text=OVERLAP)
    assert done.stdout == opt("--canonicalize", text=OVERLAP).stdout
    [overlap] = [line for line in remarks(done) if "may overlap the insert on line 4" in line]
    assert overlap.startswith("<stdin>:9:13: remark:")
    assert not remarks(opt("--canonicalize", "--explain-missed=@g", text=OVERLAP))


def test_missed_points_out_a_set_that_was_not_selected(opt):
    done = opt("--canonicalize", "--explain-missed", text=SLICES)
    assert done.stdout.count("extract_slice") == 2
    assert any(f"would fire under {MERGE}, which was not selected" in line for line in remarks(done))
    assert "would fire" not in opt("--canonicalize", MERGE, "--explain-missed", text=SLICES).stderr


def test_diff_has_no_renumbering_noise(opt):
    changed = [line for line in opt(MERGE, "--diff", text=SLICES).stdout.splitlines()[2:] if line[0] in "+-"]
    assert [line.split(" :")[0] for line in changed if line[0] == "+"] == [
        "+    %tile = tensor.extract_slice %image[3, 3] [2, 2] [1, 1]",
        "+    return %tile, %x",
        "+    return %x",
    ]
    assert opt("--cse", "--diff", text=SLICES).stdout == ""


def test_keep_names_renames_only_what_would_clash(opt):
    text = """
    func.func @f(%flag: i1, %x: i32) -> (i32, i32) {
      %r:2 = scf.if %flag -> (i32, i32) {
        %k = arith.constant 1 : i32
        %r = func.call @g(%k) : (i32) -> i32
        scf.yield %r, %r : i32, i32
      } else {
        %k = func.call @g(%x) : (i32) -> i32
        scf.yield %k, %x : i32, i32
      }
      return %r#0, %r#1 : i32, i32
    }
    func.func private @g(i32) -> i32
    """
    assert "%k = func.call @g(%x)" in opt("--keep-names", text=text).stdout
    output = opt("--keep-names", "--canonicalize", text=text).stdout
    assert "%r:2 = scf.if %flag" in output and "%r = func.call @g(%k)" in output and "%k_0 = func.call" in output
    assert opt(text=output).stdout == opt("--canonicalize", text=text).stdout


def test_an_op_that_prints_its_region_inline_is_explained(opt):
    text = """
    func.func @f(%v: vector<4xi32>, %m: vector<4xi1>) -> vector<4xi32> {
      %r = vector.mask %m { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
      return %r : vector<4xi32>
    }"""
    assert "  - %r = vector.mask %m { vector.yield %v" in opt("--canonicalize", "--explain", text=text).stderr
