"""Every pass, by its flag. A pass's code is imported when it runs."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.passes.info import PassInfo, PassOption


def _tensor_patterns(name: str, module: str, summary: str, title: str = "") -> PassInfo:
    title = title or name.title().replace("-", "")
    return PassInfo(name, title, summary, f"dialects.tensor.transforms.{module}:PATTERNS")


def _test_pass(name: str, title: str, plain_flags: Mapping[str, str]) -> PassInfo:
    options = {option: PassOption(False, f"As --{flag}.") for option, flag in sorted(plain_flags.items()) if option}
    summary = f"mlir-opt's spelling of {'the sets above' if options else '--' + plain_flags['']}."
    return PassInfo(name, f"(anonymous namespace)::{title}", summary, "passes.run:apply_selected", options, plain_flags)


TEST_TENSOR_PATTERNS = {
    "test-fold-constant-extract-slice": "fold-constant-extract-slice",
    "test-fold-consecutive-insert-extract-slice": "merge-consecutive-insert-extract",
    "test-drop-redundant-insert-slice-rank-expansion": "drop-redundant-insert-slice-rank-expansion",
    "test-reassociative-reshape-folding": "fold-reassociative-reshapes",
    "test-expand-shape-bubbling": "bubble-up-expand-shape",
    "test-fold-extract-from-collapse-shape": "fold-extract-from-collapse-shape",
}

_OPTIMIZATION = (
    PassInfo(
        "O",
        "Optimize",
        "Make a model cheaper: fuse, merge and evaluate where the cost model says that it pays.",
        "passes.transforms.optimize:optimize",
        {"fast-math": PassOption(False, "Also allow rewrites that change rounding.")},
        patterns="passes.transforms.optimize:patterns",
    ),
)

_CANONICALIZATION = (
    PassInfo(
        "canonicalize",
        "Canonicalizer",
        "Fold, erase dead ops and simplify.",
        "passes.transforms.canonicalize:canonicalize",
        {
            "disable-patterns": PassOption((), "Patterns to leave out."),
            "enable-patterns": PassOption((), "The only patterns to apply."),
            "max-iterations": PassOption(10, "Most sweeps over the IR; -1 for no limit."),
            "max-num-rewrites": PassOption(-1, "Most pattern rewrites in one sweep; -1 for no limit."),
            "region-simplify": PassOption(
                "normal", "How far to simplify regions.", ("disabled", "normal", "aggressive")
            ),
            "test-convergence": PassOption(False, "Fail if the last sweep still changed the IR."),
            "top-down": PassOption(True, "Visit ops from first to last."),
        },
    ),
)

_SLICES = (
    _tensor_patterns("fold-reassociative-reshapes", "reassociative_reshapes", "Fold unit-dim reshapes into slices."),
    _tensor_patterns("merge-consecutive-insert-extract", "consecutive_slices", "Merge a slice of a slice."),
    _tensor_patterns(
        "drop-redundant-insert-slice-rank-expansion", "rank_expansion", "Drop unit dims that slices add and remove."
    ),
    PassInfo(
        "fold-tensor-subset-ops",
        "FoldTensorSubsetOpsPass",
        "Fold an insert into an insert, and a slice into a vector transfer.",
        "dialects.vector.transforms.subset_ops:PATTERNS",
    ),
    _tensor_patterns("bubble-up-expand-shape", "bubble_reshapes", "Move an expand above a collapse."),
    _tensor_patterns("bubble-up-extract-slice", "bubble_slices", "Move a slice above a reshape."),
    _tensor_patterns("fold-constant-extract-slice", "constant_slices", "Fold a slice of a constant."),
    _tensor_patterns("fold-extract-from-collapse-shape", "extract_from_collapse", "Extract from a collapse's source."),
    _tensor_patterns("decompose-concat", "decompose_concat", "Turn a concat into inserts."),
    PassInfo(
        "fold-tensor-empty",
        "FoldTensorEmpty",
        "Turn a slice, reshape or concat of empty tensors into one.",
        "passes.run:apply_patterns",
        {"fold-single-use-only": PassOption(False, "Leave a slice or reshape of one that has other uses.")},
        patterns="dialects.tensor.transforms.empties:patterns",
    ),
    PassInfo(
        "rewrite-as-constant",
        "RewriteAsConstant",
        "Evaluate a generate of a constant, and a pad of one.",
        "passes.run:apply_patterns",
        {"aggressive": PassOption(False, "Also pad a constant that has other uses.")},
        patterns="dialects.tensor.transforms.as_constant:patterns",
    ),
    _test_pass("test-tensor-transform-patterns", "TestTensorTransforms", TEST_TENSOR_PATTERNS),
)

_FORMS = (
    PassInfo(
        "resolve-shaped-type-result-dims",
        "ResolveShapedTypeResultDimsPass",
        "Compute a result's dims from operands.",
        "passes.transforms.result_dims:PATTERNS",
        {"error-on-pattern-iteration-limit": PassOption(True, "Fail if the last sweep still changed the IR.")},
    ),
    PassInfo(
        "linalg-generalize-named-ops",
        "LinalgGeneralizeNamedOpsPass",
        "Turn named ops into linalg.generic.",
        "dialects.linalg.transforms.generalize:PATTERNS",
    ),
    PassInfo(
        "linalg-specialize-generic-ops",
        "LinalgSpecializeGenericOpsPass",
        "Turn linalg.generic into named ops.",
        "dialects.linalg.transforms.specialize:PATTERNS",
    ),
    PassInfo(
        "linalg-morph-ops",
        "LinalgMorphOpsPass",
        "Convert between named, elementwise and generic ops.",
        "passes.run:apply_patterns",
        {
            "category-to-generic": PassOption(False, "The same as named-to-generic."),
            "generic-to-named": PassOption(False, "Turn linalg.generic into named ops."),
            "named-to-category": PassOption(False, "Turn pointwise named ops into linalg.elementwise."),
            "named-to-generic": PassOption(False, "Turn named and elementwise ops into linalg.generic."),
        },
        patterns="dialects.linalg.transforms.morph:patterns",
    ),
    PassInfo(
        "linalg-fold-unit-extent-dims",
        "LinalgFoldUnitExtentDimsPass",
        "Drop dims of size 1 from generics, pads and slices.",
        "passes.transforms.unit_dims:fold_unit_extent_dims",
        {"use-rank-reducing-slices": PassOption(False, "Drop them by slices, not by reshapes.")},
        patterns="passes.transforms.unit_dims:patterns",
    ),
    PassInfo(
        "rank-reduce-contraction-ops",
        "RankReduceContractionOps",
        "Drop dims of size 1 from named matrix products.",
        "dialects.linalg.transforms.unit_dims.named:CONTRACTION_PATTERNS",
    ),
    _test_pass(
        "test-linalg-rank-reduce-contraction-ops",
        "TestLinalgRankReduceContractionOps",
        {"": "rank-reduce-contraction-ops"},
    ),
    PassInfo(
        "simplify-depthwise-conv",
        "SimplifyDepthwiseConvPass",
        "Drop a channel multiplier of 1.",
        "dialects.linalg.transforms.unit_dims.named:DEPTHWISE_PATTERNS",
    ),
    PassInfo(
        "reify-result-shapes",
        "ReifyResultShapesPass",
        "Make the constant sizes of pads and concats static.",
        "passes.transforms.reify_shapes:reify_shapes",
        patterns="passes.transforms.reify_shapes:patterns",
    ),
)

TEST_FUSION_PATTERNS = {
    "fuse-generic-ops": "linalg-fuse-generic-ops",
    "fuse-generic-ops-control": "linalg-fuse-small-generic-ops",
    "fuse-with-reshape-by-expansion": "linalg-fuse-reshapes-by-expansion",
    "control-fusion-by-expansion": "linalg-fuse-inner-reshapes-by-expansion",
    "fuse-with-reshape-by-collapsing": "linalg-fuse-reshapes-by-collapsing",
    "fuse-with-reshape-by-collapsing-control": "linalg-fuse-later-reshapes-by-collapsing",
    "fuse-multiuse-producer": "linalg-fuse-multiuse-producer",
    "collapse-dimensions-control": "linalg-collapse-dimensions",
}


def _fusion_patterns(name: str, patterns: str, summary: str, title: str = "") -> PassInfo:
    title = title or name.title().replace("-", "")
    return PassInfo(name, title, summary, f"dialects.linalg.transforms.fusion.{patterns}")


_FUSION = (
    PassInfo(
        "linalg-fuse-elementwise-ops",
        "LinalgElementwiseOpFusionPass",
        "Fuse each producer or reshape with its only user.",
        "passes.transforms.fusion:fuse_elementwise_ops",
        patterns="passes.transforms.fusion:elementwise_patterns",
    ),
    _fusion_patterns("linalg-fuse-generic-ops", "sets:GENERIC_OPS", "Fuse generics, even if that repeats work."),
    _fusion_patterns("linalg-fuse-small-generic-ops", "sets:SMALL_GENERIC_OPS", "Fuse generics, up to four inputs."),
    _fusion_patterns("linalg-fuse-multiuse-producer", "sets:SHARED_PRODUCERS", "Fuse into an op with both results."),
    _fusion_patterns("linalg-fuse-reshapes-by-expansion", "sets:BY_EXPANSION", "Split loops to absorb reshapes."),
    _fusion_patterns(
        "linalg-fuse-inner-reshapes-by-expansion",
        "sets:BY_EXPANSION_BETWEEN_OPS",
        "Split loops for a collapse of a linalg op, or an expand of an init.",
    ),
    _fusion_patterns("linalg-fuse-reshapes-by-collapsing", "sets:BY_COLLAPSING", "Merge loops to absorb reshapes."),
    _fusion_patterns(
        "linalg-fuse-later-reshapes-by-collapsing",
        "sets:BY_COLLAPSING_LATER_OPERANDS",
        "Merge loops for an expand that is not the first operand.",
    ),
    PassInfo(
        "linalg-collapse-dimensions",
        "LinalgCollapseDimensions",
        "Merge the given loops of each generic or copy.",
        "passes.transforms.fusion:collapse_dimensions",
        {"dimensions": PassOption((), "The loops to merge, outermost first.")},
        patterns="passes.transforms.fusion:dimension_patterns",
    ),
    PassInfo(
        "test-linalg-elementwise-fusion-patterns",
        "(anonymous namespace)::TestLinalgElementwiseFusion",
        "mlir-opt's spelling of the sets above. Only one option applies.",
        "passes.transforms.fusion:apply_first_selected",
        {option: PassOption(False, f"As --{flag}.") for option, flag in TEST_FUSION_PATTERNS.items()}
        | {"collapse-dimensions-control": PassOption((), "As --linalg-collapse-dimensions, for these loops.")},
        TEST_FUSION_PATTERNS,
    ),
    _fusion_patterns("linalg-fuse-pad", "sets:PADS", "Let a generic write into its padded result."),
    _test_pass("test-linalg-pad-fusion", "TestPadFusionPass", {"": "linalg-fuse-pad"}),
    _fusion_patterns(
        "linalg-fold-into-elementwise",
        "sets:INTO_ELEMENTWISE",
        "Fold transposes into linalg.elementwise.",
        "LinalgFoldIntoElementwisePass",
    ),
    _fusion_patterns(
        "linalg-inline-scalar-operands",
        "operands:INLINE_SCALARS",
        "Read a generic's one-element operands in its body.",
        "LinalgInlineScalarOperandsPass",
    ),
    PassInfo(
        "linalg-fold-add-into-dest",
        "LinalgFoldAddIntoDest",
        "Start a contraction from what is added to it. This changes rounding.",
        "dialects.linalg.transforms.add_into_dest:PATTERNS",
    ),
    PassInfo(
        "convert-elementwise-to-linalg",
        "ConvertElementwiseToLinalgPass",
        "Turn arith and math ops on tensors into generics.",
        "passes.transforms.elementwise_to_linalg:convert_elementwise_to_linalg",
        patterns="passes.transforms.elementwise_to_linalg:patterns",
    ),
)

_LOOPS = (
    PassInfo(
        "loop-invariant-code-motion",
        "LoopInvariantCodeMotion",
        "Move out of a loop what each trip computes alike.",
        "passes.transforms.loops:hoist_from_loops",
        patterns="rewrite.code_motion:PATTERNS",
    ),
    PassInfo(
        "loop-invariant-subset-hoisting",
        "LoopInvariantSubsetHoisting",
        "Let a loop carry the slice that each trip extracts and inserts.",
        "passes.transforms.loops:apply_inside_out",
        patterns="rewrite.subset_hoisting:PATTERNS",
    ),
    PassInfo(
        "scf-for-loop-peeling",
        "SCFForLoopPeeling",
        "Split a loop's partial last trip, or its first, off.",
        "passes.run:apply_patterns",
        {
            "peel-front": PassOption(False, "Peel the first trip instead."),
            "skip-partial": PassOption(True, "Leave the loops inside a partial trip alone."),
        },
        patterns="dialects.scf.transforms.peeling:select",
    ),
    PassInfo(
        "scf-for-loop-canonicalization",
        "SCFForLoopCanonicalization",
        "Simplify min, max and dim by what a loop guarantees.",
        "dialects.scf.transforms.loop_canonicalization:PATTERNS",
    ),
    PassInfo(
        "scf-forall-to-for",
        "SCFForallToForLoop",
        "Turn scf.forall into a nest of scf.for.",
        "passes.transforms.loops:apply_inside_out",
        patterns="dialects.scf.transforms.forall_to_for:PATTERNS",
    ),
)

# mlir-opt applies each of these that is selected, but only if none of the others is.
COMBINED_LINALG_PATTERNS = {
    "test-fold-into-pack-and-unpack": "linalg-fold-into-pack-and-unpack",
    "test-fold-into-pack-and-unpack-control": "linalg-fold-unshared-into-pack-and-unpack",
    "test-simplify-pack-unpack-patterns": "linalg-simplify-pack-and-unpack",
}
TEST_LINALG_PATTERNS = {
    "test-decompose-pad-tensor": "linalg-decompose-pad",
    "test-decompose-linalg-pack": "linalg-decompose-pack",
    "test-decompose-tensor-unpack": "linalg-decompose-unpack",
    "test-swap-subtensor-padtensor": "swap-extract-slice-with-pad",
    "test-bubble-up-extract-slice-op-pattern": "linalg-bubble-up-extract-slice",
    "test-swap-extract-slice-with-fill-pattern": "linalg-swap-extract-slice-with-fill",
    "test-erase-unused-operands-and-results": "linalg-erase-unused-operands-and-results",
    "test-erase-unnecessary-inputs": "linalg-erase-unnecessary-inputs",
} | COMBINED_LINALG_PATTERNS


def _linalg_patterns(name: str, patterns: str, summary: str) -> PassInfo:
    return PassInfo(name, name.title().replace("-", ""), summary, f"dialects.linalg.transforms.{patterns}")


_LAYOUT = (
    PassInfo(
        "linalg-block-pack-matmul",
        "LinalgBlockPackMatmul",
        "Compute each matrix product on blocks.",
        "passes.run:apply_patterns",
        {
            "allow-padding": PassOption(True, "Also where a block may be partial."),
            "block-factors": PassOption((), "The block's sizes along m, n and k. Without them nothing is packed."),
            "lhs-transpose-inner-blocks": PassOption(False, "Lay out a left block as kb x mb."),
            "lhs-transpose-outer-blocks": PassOption(False, "Order the left blocks as K x M."),
            "mnk-order": PassOption((), "The places of the loops m, n and k; by default 0,1,2."),
            "mnk-padded-multiples": PassOption((), "For m, n and k: unless 0, one block, padded to a multiple."),
            "rhs-transpose-inner-blocks": PassOption(True, "Lay out a right block as nb x kb."),
            "rhs-transpose-outer-blocks": PassOption(True, "Order the right blocks as N x K."),
        },
        patterns="dialects.linalg.transforms.layout.block_matmul:block_patterns",
    ),
    _linalg_patterns(
        "linalg-propagate-layout", "layout.sets:PROPAGATION", "Move packs up, and unpacks and slices down."
    ),
    _test_pass("test-linalg-data-layout-propagation", "TestDataLayoutPropagationPass", {"": "linalg-propagate-layout"}),
    _linalg_patterns(
        "linalg-lower-pack-and-unpack", "layout.lowering:LOWER", "Turn any pack or unpack into other ops."
    ),
    _linalg_patterns("linalg-decompose-pad", "decompose_pad:PATTERNS", "Turn a pad into an insert into a fill."),
    _linalg_patterns("linalg-decompose-pack", "layout.lowering:DECOMPOSE_PACK", "Take a pack of one tile apart."),
    _linalg_patterns(
        "linalg-decompose-unpack", "layout.lowering:DECOMPOSE_UNPACK", "Take an unpack of one tile apart."
    ),
    PassInfo(
        "swap-extract-slice-with-pad",
        "SwapExtractSliceWithPad",
        "Pad only what a slice takes.",
        "dialects.scf.transforms.slice_of_pad:PATTERNS",
    ),
    _linalg_patterns(
        "linalg-bubble-up-extract-slice", "bubble_slices:THROUGH_STRUCTURED", "Compute only what a slice takes."
    ),
    _linalg_patterns("linalg-swap-extract-slice-with-fill", "bubble_slices:WITH_FILL", "Fill only what a slice takes."),
    _linalg_patterns(
        "linalg-erase-unused-operands-and-results", "unused_operands:PATTERNS", "Drop what a generic does not need."
    ),
    _linalg_patterns(
        "linalg-erase-unnecessary-inputs", "unused_operands:UNNECESSARY_INPUTS", "Also drop an input that is an init."
    ),
    _linalg_patterns(
        "linalg-fold-into-pack-and-unpack", "layout.sets:FOLDING", "Fold pads, slices and transposes into them."
    ),
    _linalg_patterns(
        "linalg-fold-unshared-into-pack-and-unpack",
        "layout.sets:FOLDING_UNSHARED",
        "Likewise, but no producer that has other uses.",
    ),
    _linalg_patterns("linalg-fold-pack-unpack-into-empty", "layout.empties:PATTERNS", "Drop those of an empty tensor."),
    _linalg_patterns(
        "linalg-simplify-pack-and-unpack", "layout.lowering:SIMPLIFY", "Turn those that keep the order into reshapes."
    ),
    PassInfo(
        "test-linalg-transform-patterns",
        "(anonymous namespace)::TestLinalgTransforms",
        "mlir-opt's spelling of the sets above, for each func.func. Only the last three can be combined.",
        "passes.transforms.layout:apply_to_functions",
        {option: PassOption(False, f"As --{flag}.") for option, flag in TEST_LINALG_PATTERNS.items()},
        TEST_LINALG_PATTERNS,
    ),
)

_GENERAL = (
    PassInfo("cse", "CSE", "Eliminate common subexpressions.", "passes.transforms.cse:cse"),
    PassInfo("symbol-dce", "SymbolDCE", "Erase unused private symbols.", "passes.transforms.symbol_dce:symbol_dce"),
    PassInfo(
        "inline",
        "Inliner",
        "Put function bodies in the place of calls.",
        "passes.transforms.inlining:inline",
        {
            "default-pipeline": PassOption("canonicalize", "The passes to run on each function, before and after."),
            "inlining-threshold": PassOption(2**32 - 1, "Most ops of a callee, in percent of its caller's."),
            "max-iterations": PassOption(4, "Most rounds over functions that call each other."),
            "op-pipelines": PassOption((), "The passes for some kinds of function, as in func.func(cse)."),
        },
        patterns="passes.transforms.inlining:PATTERNS",
    ),
    PassInfo(
        "sccp",
        "SCCP",
        "Propagate constants through branches, loops and calls.",
        "passes.transforms.sccp:sccp",
        patterns="passes.transforms.sccp:PATTERNS",
        relies_on_callers=True,
    ),
    PassInfo(
        "duplicate-function-elimination",
        "DuplicateFunctionEliminationPass",
        "Keep one of several equal functions.",
        "passes.transforms.duplicate_functions:eliminate_duplicates",
        patterns="passes.transforms.duplicate_functions:PATTERNS",
    ),
)

_INSPECTION = (
    PassInfo(
        "print-cost",
        "PrintCost",
        "Show kernels, bytes and work, and their change since the last report.",
        "passes.instruments.print_cost:print_cost",
        {
            "json": PassOption(False, "Write JSON, on one line."),
            "top": PassOption(5, "How many of the costliest ops to list."),
        },
    ),
    PassInfo(
        "print-op-stats",
        "PrintOpStats",
        "Count the ops of each name.",
        "passes.instruments.op_stats:print_op_stats",
        {"json": PassOption(False, "Write JSON.")},
    ),
    PassInfo(
        "view-op-graph",
        "ViewOpGraph",
        "Write the data flow as Graphviz DOT.",
        "passes.instruments.op_graph:view_op_graph",
        {
            "max-label-len": PassOption(20, "Most characters of an attribute or type."),
            "print-attrs": PassOption(True, "Show attributes."),
            "print-control-flow-edges": PassOption(False, "Link each op to the next."),
            "print-data-flow-edges": PassOption(True, "Link each value to its uses."),
            "print-result-types": PassOption(True, "Show types."),
        },
    ),
)

_SCHEDULES = (
    PassInfo(
        "transform-interpreter",
        "InterpreterPass",
        "Run a transform script.",
        "passes.schedules.interpreter:interpret",
        {
            "debug-bind-trailing-args": PassOption(
                (), "The entry point's further arguments: ops by `name`, their results by `^name`, numbers as `#1;2`."
            ),
            "debug-payload-root-tag": PassOption("", "Run on the op with this `transform.target_tag`."),
            "disable-expensive-checks": PassOption(False, "Let other handles to a consumed op stay in use."),
            "entry-point": PassOption("__transform_main", "The named sequence to run."),
        },
    ),
    PassInfo(
        "transform-preload-library",
        "PreloadLibraryPass",
        "Load named sequences for a later --transform-interpreter.",
        "passes.schedules.library:preload",
        {"transform-library-paths": PassOption((), "Files, or folders of `.mlir` files.")},
    ),
    PassInfo(
        "test-transform-dialect-erase-schedule",
        "(anonymous namespace)::TestTransformDialectEraseSchedulePass",
        "Erase the transform script.",
        "passes.schedules.interpreter:erase_schedule",
    ),
)

# Each area has a page under docs/passes.
AREAS: dict[str, tuple[PassInfo, ...]] = {
    "optimization": _OPTIMIZATION,
    "canonicalization": _CANONICALIZATION,
    "slices": _SLICES,
    "fusion": _FUSION,
    "forms": _FORMS,
    "layout": _LAYOUT,
    "loops": _LOOPS,
    "schedules": _SCHEDULES,
    "general": _GENERAL,
    "inspection": _INSPECTION,
}
PASSES = {info.name: info for area in AREAS.values() for info in area}
# Those that `--help` has room for.
EVERYDAY_PASSES = ("O", "print-cost", "canonicalize", "cse", "inline", "linalg-fuse-elementwise-ops")
