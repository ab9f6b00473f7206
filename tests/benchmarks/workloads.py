"""Generated inputs. Each function takes a size, about the number of ops or elements, and returns MLIR text."""


def _function(signature, lines):
    return "\n".join([f"func.func @f{signature} {{", *lines, "}\n"])


def network(size):
    """Layers as an exporter writes them: few distinct spellings, many duplicate constants."""
    matrix, maps = "tensor<64x64xf32>", ", ".join(["affine_map<(d0, d1) -> (d0, d1)>"] * 2)
    layers = [
        f"""%zero{i} = arith.constant 0.0 : f32
        %empty{i} = tensor.empty() : {matrix}
        %init{i} = linalg.fill ins(%zero{i} : f32) outs(%empty{i} : {matrix}) -> {matrix}
        %product{i} = linalg.matmul ins(%x{i}, %w : {matrix}, {matrix}) outs(%init{i} : {matrix}) -> {matrix}
        %flat{i} = tensor.collapse_shape %product{i} [[0, 1]] : {matrix} into tensor<4096xf32>
        %square{i} = tensor.expand_shape %flat{i} [[0, 1]] output_shape [64, 64] : tensor<4096xf32> into {matrix}
        %x{i + 1} = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}} \
ins(%square{i} : {matrix}) outs(%empty{i} : {matrix}) {{
        ^bb0(%in: f32, %out: f32):
          %relu = arith.maximumf %in, %zero{i} : f32
          linalg.yield %relu : f32
        }} -> {matrix}"""
        for i in range(size // 9)
    ]
    return _function(f"(%x0: {matrix}, %w: {matrix}) -> {matrix}", [*layers, f"return %x{size // 9} : {matrix}"])


def one_line(size):
    return network(size).replace("\n", " ")


def many_uses(size):
    """One value with `size` uses, which a fold then moves to another."""
    head = ["%zero = arith.constant 0 : i32", "%hub = arith.addi %x, %zero : i32"]
    body = [f"%v{i + 1} = arith.muli %v{i}, %hub : i32" for i in range(size)]
    return _function("(%x: i32, %v0: i32) -> i32", [*head, *body, f"return %v{size} : i32"])


def pads_into_fill(size):
    count = size // 3
    whole = f"tensor<{4 * count}xf32>"
    head = [f"%empty = tensor.empty() : {whole}", f"%t0 = linalg.fill ins(%v : f32) outs(%empty : {whole}) -> {whole}"]
    body = [
        f"""%p{i} = tensor.pad %x low[1] high[1] {{
        ^bb0(%i: index):
          tensor.yield %v : f32
        }} : tensor<2xf32> to tensor<4xf32>
        %t{i + 1} = tensor.insert_slice %p{i} into %t{i}[{4 * i}] [4] [1] : tensor<4xf32> into {whole}"""
        for i in range(count)
    ]
    return _function(f"(%x: tensor<2xf32>, %v: f32) -> {whole}", [*head, *body, f"return %t{count} : {whole}"])


def casts(size):
    types = ["tensor<4x?xf32>", "tensor<?x?xf32>", "tensor<?x8xf32>", "tensor<*xf32>"]
    body = [f"%t{i + 1} = tensor.cast %t{i} : {types[i % 4]} to {types[(i + 1) % 4]}" for i in range(size)]
    return _function(f"(%t0: {types[0]}) -> {types[size % 4]}", [*body, f"return %t{size} : {types[size % 4]}"])


def extracts(size):
    """Each slices the one before, so no two are spelled alike."""
    types = [f"tensor<{size + 1 - i}xf32>" for i in range(size + 1)]
    body = [
        f"%t{i + 1} = tensor.extract_slice %t{i}[1] [{size - i}] [1] : {types[i]} to {types[i + 1]}"
        for i in range(size)
    ]
    return _function(f"(%t0: {types[0]}) -> {types[-1]}", [*body, f"return %t{size} : {types[-1]}"])


def dims_of_a_chain(size):
    """Each size is that of the first destination, however far back."""
    row = "tensor<?xf32>"
    body = [
        f"""%t{i + 1} = linalg.exp ins(%t{i} : {row}) outs(%t{i} : {row}) -> {row}
        %n{i} = tensor.dim %t{i + 1}, %zero : {row}
        %p{i + 1} = arith.muli %p{i}, %n{i} : index"""
        for i in range(size // 3)
    ]
    lines = ["%zero = arith.constant 0 : index", *body, f"return %t{size // 3}, %p{size // 3} : {row}, index"]
    return _function(f"(%t0: {row}, %p0: index) -> ({row}, index)", lines)


def elementwise_chain(size):
    """On tensors, so that it becomes a chain of generics, and then one generic with a long body."""
    row = "tensor<64xf32>"
    body = [f"%t{i + 1} = arith.{('addf', 'mulf')[i % 2]} %t{i}, %w : {row}" for i in range(size)]
    return _function(f"(%t0: {row}, %w: {row}) -> {row}", [*body, f"return %t{size} : {row}"])


def fusable_layers(size):
    """Each has something for every fusion pass, and ends in a matmul, which none of them goes through."""
    matrix, padded, flat = "tensor<8x8xf32>", "tensor<8x9xf32>", "tensor<64xf32>"
    maps = "affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>"

    def scaled(result, source):
        return f"""{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}} \
ins({source}, %scale : {matrix}, tensor<f32>) outs(%empty : {matrix}) {{
        ^bb0(%in: f32, %by: f32, %out: f32):
          %product = arith.mulf %in, %by : f32
          linalg.yield %product : f32
        }} -> {matrix}"""

    layers = [
        f"""%t{i} = linalg.transpose ins(%x{i} : {matrix}) outs(%empty : {matrix}) permutation = [1, 0]
        %e{i} = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%t{i} : {matrix}) outs(%empty : {matrix}) \
-> {matrix}
        %flat{i} = tensor.collapse_shape %e{i} [[0, 1]] : {matrix} into {flat}
        %abs{i} = linalg.abs ins(%flat{i} : {flat}) outs(%flat : {flat}) -> {flat}
        %square{i} = tensor.expand_shape %abs{i} [[0, 1]] output_shape [8, 8] : {flat} into {matrix}
        {scaled(f"%a{i}", f"%square{i}")}
        {scaled(f"%b{i}", f"%a{i}")}
        %p{i} = tensor.pad %b{i} low[0, 0] high[0, 1] {{
        ^bb0(%i: index, %j: index):
          tensor.yield %v : f32
        }} : {matrix} to {padded}
        %x{i + 1} = linalg.matmul ins(%p{i}, %w : {padded}, tensor<9x8xf32>) outs(%x0 : {matrix}) -> {matrix}"""
        for i in range(size // 14)
    ]
    signature = f"(%x0: {matrix}, %w: tensor<9x8xf32>, %flat: {flat}, %scale: tensor<f32>, %v: f32) -> {matrix}"
    lines = [f"%empty = tensor.empty() : {matrix}", *layers, f"return %x{size // 14} : {matrix}"]
    return _function(signature, lines)


def reshaped_layers(size):
    return fusable_layers(size)


def _unary(result, operand, type_):
    maps = ", ".join(["affine_map<(d0, d1) -> (d0, d1)>"] * 2)
    return f"""{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}} \
ins({operand} : {type_}) outs(%init : {type_}) {{
        ^bb0(%in: f32, %out: f32):
          %negated = arith.negf %in : f32
          linalg.yield %negated : f32
        }} -> {type_}"""


def packed_chain(size):
    """One unpack sinks through half of the generics, and one pack rises through the others."""
    plain, packed, count = "tensor<8x8xf32>", "tensor<2x8x4xf32>", size // 6
    layout = "inner_dims_pos = [0] inner_tiles = [4]"
    lines = [
        f"%a0 = linalg.unpack %x {layout} into %init : {packed} -> {plain}",
        *[_unary(f"%{chain}{i + 1}", f"%{chain}{i}", plain) for chain in "ab" for i in range(count)],
        f"%r = linalg.pack %b{count} {layout} into %dest : {plain} -> {packed}",
        f"return %a{count}, %r : {plain}, {packed}",
    ]
    return _function(f"(%x: {packed}, %b0: {plain}, %init: {plain}, %dest: {packed}) -> ({plain}, {packed})", lines)


def sliced_layers(size):
    """Each keeps two rows of a generic."""
    whole, part, rows = "tensor<8x8xf32>", "tensor<2x8xf32>", "[1, 0] [2, 8] [1, 1]"
    layers = [
        f"""{_unary(f"%g{i}", f"%t{i}", whole)}
        %part{i} = tensor.extract_slice %g{i}{rows} : {whole} to {part}
        %t{i + 1} = tensor.insert_slice %part{i} into %init[0, 0] [2, 8] [1, 1] : {part} into {whole}"""
        for i in range(size // 5)
    ]
    return _function(f"(%t0: {whole}, %init: {whole}) -> {whole}", [*layers, f"return %t{size // 5} : {whole}"])


def padded_tiles(size):
    """Each layer pads, packs, fills, slices and unpacks."""
    row, full, tile = "tensor<6xf32>", "tensor<8xf32>", "tensor<1x8xf32>"
    layout = "inner_dims_pos = [0] inner_tiles = [8]"
    layers = [
        f"""%p{i} = tensor.pad %t{i} low[0] high[2] {{
        ^bb0(%i: index):
          tensor.yield %v : f32
        }} : {row} to {full}
        %packed{i} = linalg.pack %p{i} {layout} into %dest : {full} -> {tile}
        %filled{i} = linalg.fill ins(%v : f32) outs(%wide : {full}) -> {full}
        %init{i} = tensor.extract_slice %filled{i}[1] [6] [1] : {full} to {row}
        %u{i} = linalg.unpack %packed{i} {layout} into %init{i} : {tile} -> {row}
        %part{i} = tensor.extract_slice %p{i}[1] [6] [1] : {full} to {row}
        %t{i + 1} = linalg.add ins(%u{i}, %part{i} : {row}, {row}) outs(%init{i} : {row}) -> {row}"""
        for i in range(size // 8)
    ]
    signature = f"(%t0: {row}, %v: f32, %dest: {tile}, %wide: {full}) -> {row}"
    return _function(signature, [*layers, f"return %t{size // 8} : {row}"])


def products(size):
    """The same layers as `network`, for another pass."""
    return network(size)


def thin_layers(size, batch="1x8"):
    """Each has something for every pass that changes forms, and reads the one before through a unit dim."""
    row, image, maps = f"tensor<{batch}xf32>", "tensor<1x1x1x8xf32>", ", ".join(["affine_map<(i, j) -> (i, j)>"] * 3)
    layers = [
        f"""%x{i + 1} = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}} \
ins(%x{i}, %x0 : {row}, {row}) outs(%x{i} : {row}) {{
        ^bb0(%a: f32, %b: f32, %out: f32):
          %sum = arith.addf %a, %b : f32
          linalg.yield %sum : f32
        }} -> {row}
        %m{i + 1} = linalg.matmul ins(%m{i}, %w : tensor<1x8xf32>, tensor<8x8xf32>) outs(%m0 : tensor<1x8xf32>) \
-> tensor<1x8xf32>
        %c{i + 1} = linalg.depthwise_conv_2d_nhwc_hwcm ins(%image, %filter : {image}, tensor<1x1x8x1xf32>) \
outs(%c{i} : tensor<1x1x1x8x1xf32>) -> tensor<1x1x1x8x1xf32>
        %j{i + 1} = tensor.concat dim(0) %j{i}, %m0 : (tensor<?x?xf32>, tensor<1x8xf32>) -> tensor<?x?xf32>"""
        for i in range(size // 6)
    ]
    carried = {"x": row, "m": "tensor<1x8xf32>", "c": "tensor<1x1x1x8x1xf32>", "j": "tensor<?x?xf32>"}
    firsts, types = ", ".join(f"%{name}0: {it}" for name, it in carried.items()), ", ".join(carried.values())
    signature = f"({firsts}, %w: tensor<8x8xf32>, %image: {image}, %filter: tensor<1x1x8x1xf32>) -> ({types})"
    return _function(signature, [*layers, f"return {', '.join(f'%{name}{size // 6}' for name in carried)} : {types}"])


def thin_dynamic_layers(size):
    return thin_layers(size, "1x?")


def thin_sliced_layers(size):
    return thin_dynamic_layers(size)


def functions(size):
    body = "(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n"
    return "".join(f"func.func @f{i}{body}" for i in range(size))


def blocks(size):
    body = [
        f"^b{i}(%v{i}: i32):\n%w{i} = arith.addi %v{i}, %x : i32\n"
        f"cf.cond_br %c, ^b{i + 1}(%w{i} : i32), ^b{size}(%v{i} : i32)"
        for i in range(size)
    ]
    return _function(
        "(%x: i32, %c: i1) -> i32", ["cf.br ^b0(%x : i32)", *body, f"^b{size}(%r: i32):", "return %r : i32"]
    )


def tiled_loops(size):
    """Each nest has a partial tile, a slice to carry and ops that do not depend on its inner loop."""
    row, tile = "tensor<100xf32>", "tensor<?xf32>"
    head = [f"%c{number} = arith.constant {number} : index" for number in (0, 8, 64, 100)]
    body = [
        f"""%t{i + 1} = scf.for %i = %c0 to %c100 step %c8 iter_args(%a = %t{i}) -> {row} {{
          %b = scf.for %k = %c0 to %c64 step %c8 iter_args(%whole = %a) -> {row} {{
            %full = affine.min affine_map<(d0) -> (8, 64 - d0)>(%k)
            %w = tensor.extract_slice %t0[%k] [%full] [1] : {row} to {tile}
            %next = tensor.insert_slice %w into %whole[%i] [%full] [1] : {tile} into {row}
            scf.yield %next : {row}
          }}
          %n = affine.min affine_map<(d0) -> (8, 100 - d0)>(%i)
          %c = scf.for %k = %c0 to %c64 step %c8 iter_args(%whole = %b) -> {row} {{
            %x = tensor.extract_slice %t0[%i] [%n] [1] : {row} to {tile}
            %part = tensor.extract_slice %whole[%i] [%n] [1] : {row} to {tile}
            %sum = arith.addf %part, %x : {tile}
            %next = tensor.insert_slice %sum into %whole[%i] [%n] [1] : {tile} into {row}
            scf.yield %next : {row}
          }}
          scf.yield %c : {row}
        }}"""
        for i in range(size // 14)
    ]
    return _function(f"(%t0: {row}) -> {row}", [*head, *body, f"return %t{size // 14} : {row}"])


def foralls(size):
    row, tile = "tensor<64xf32>", "tensor<8xf32>"
    body = [
        f"""%t{i + 1} = scf.forall (%i) = (0) to (64) step (8) shared_outs(%o = %t{i}) -> {row} {{
          %part = tensor.extract_slice %o[%i] [8] [1] : {row} to {tile}
          %square = arith.mulf %part, %part : {tile}
          scf.forall.in_parallel {{ tensor.parallel_insert_slice %square into %o[%i] [8] [1] : {tile} into {row} }}
        }}"""
        for i in range(size // 5)
    ]
    return _function(f"(%t0: {row}) -> {row}", [*body, f"return %t{size // 5} : {row}"])


def calls(size):
    """Each call has a function of its own. Those are equal in pairs, and all take one constant."""
    count = size // 6
    callees = [
        f"""func.func private @g{i}(%x: i32, %k: i32) -> i32 {{
          %c = arith.constant {i // 2} : i32
          %scale = arith.addi %k, %c : i32
          %y = arith.xori %x, %scale : i32
          return %y : i32
        }}\n"""
        for i in range(count)
    ]
    body = [f"%v{i + 1} = call @g{i}(%v{i}, %k) : (i32, i32) -> i32" for i in range(count)]
    lines = ["%k = arith.constant 3 : i32", *body, f"return %v{count} : i32"]
    return "".join(callees) + _function("(%v0: i32) -> i32", lines)


def chunks(size):
    return "// -----\n".join([functions(1)] * size)


def dense_literal(size):
    type_, elements = f"tensor<{size}xf32>", ", ".join(f"{i * 0.37:.4f}" for i in range(size))
    return _function(f"() -> {type_}", [f"%c = arith.constant dense<[{elements}]> : {type_}", f"return %c : {type_}"])


# Each is run at this size and at a tenth of it, with these flags.
CANONICALIZE = ["--canonicalize"]
FUSION_SET = "--test-linalg-elementwise-fusion-patterns="
LOOP_PASSES = [
    "--loop-invariant-code-motion",
    "--loop-invariant-subset-hoisting",
    "--scf-for-loop-canonicalization",
    "--scf-for-loop-peeling",
]
LINALG_SET = "--test-linalg-transform-patterns=test-"
TILE_SETS = [
    "fold-into-pack-and-unpack",
    "swap-subtensor-padtensor",
    "swap-extract-slice-with-fill-pattern",
    "simplify-pack-unpack-patterns",
    "decompose-linalg-pack",
    "decompose-tensor-unpack",
    "decompose-pad-tensor",
    "erase-unused-operands-and-results",
]
WORKLOADS = {
    network: (100_000, [*CANONICALIZE, "--cse"]),
    one_line: (20_000, CANONICALIZE),
    many_uses: (100_000, CANONICALIZE),
    pads_into_fill: (10_000, CANONICALIZE),
    casts: (100_000, CANONICALIZE),
    extracts: (20_000, ["--test-tensor-transform-patterns=test-fold-consecutive-insert-extract-slice"]),
    dims_of_a_chain: (30_000, CANONICALIZE),
    elementwise_chain: (10_000, ["--convert-elementwise-to-linalg", "--linalg-fuse-elementwise-ops"]),
    fusable_layers: (
        20_000,
        ["--linalg-fold-into-elementwise", "--linalg-fuse-elementwise-ops", "--test-linalg-pad-fusion"],
    ),
    reshaped_layers: (
        20_000,
        [
            FUSION_SET + "fuse-with-reshape-by-collapsing",
            FUSION_SET + "fuse-multiuse-producer",
            "--linalg-inline-scalar-operands",
        ],
    ),
    packed_chain: (20_000, ["--test-linalg-data-layout-propagation"]),
    sliced_layers: (
        20_000,
        [LINALG_SET + "bubble-up-extract-slice-op-pattern", LINALG_SET + "erase-unnecessary-inputs"],
    ),
    padded_tiles: (10_000, [LINALG_SET + it for it in TILE_SETS]),
    products: (20_000, ["--linalg-block-pack-matmul=block-factors=8,8,8"]),
    thin_layers: (
        20_000,
        [
            "--linalg-specialize-generic-ops",
            "--test-linalg-rank-reduce-contraction-ops",
            "--simplify-depthwise-conv",
            "--reify-result-shapes",
            "--linalg-morph-ops=named-to-category",
        ],
    ),
    thin_dynamic_layers: (10_000, ["--linalg-fold-unit-extent-dims"]),
    thin_sliced_layers: (10_000, ["--linalg-fold-unit-extent-dims=use-rank-reducing-slices"]),
    functions: (10_000, CANONICALIZE),
    blocks: (10_000, [*CANONICALIZE, "--cse"]),
    tiled_loops: (30_000, LOOP_PASSES),
    foralls: (30_000, ["--scf-forall-to-for"]),
    calls: (30_000, ["--duplicate-function-elimination", "--sccp", "--inline"]),
    chunks: (10_000, [*CANONICALIZE, "--split-input-file"]),
    dense_literal: (1_000_000, CANONICALIZE),
}
