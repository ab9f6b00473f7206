"""Plugins reach an op's operands by the names in MLIR's documentation."""

from fnmatch import fnmatchcase

import pytest

from tensoropt import Block, parse_type
from tensoropt.ir.registry import all_op_kinds

# The operand groups in order, with the ops that have them. `operands` is all of an op's.
NAMES = {
    "a b c": "math.fma",
    "arg": "cf.assert scf.index_switch",
    "base indices": "vector.load",
    "base indices mask pass_thru": "vector.expandload vector.maskedload",
    "base indices mask value_to_store": "vector.compressstore vector.maskedstore",
    "base indices padding mask": "vector.transfer_read",
    "buffer": "bufferization.to_tensor",
    "callee callee_operands": "func.call_indirect",
    "complex": (
        "complex.abs complex.angle complex.conj complex.cos complex.exp complex.expm1 complex.im complex.log "
        "complex.log1p complex.neg complex.re complex.rsqrt complex.sign complex.sin complex.sqrt complex.tan "
        "complex.tanh"
    ),
    "condition": "scf.if",
    "condition args": "scf.condition",
    "condition true_dest_operands false_dest_operands": "cf.cond_br",
    "condition true_value false_value": "arith.select",
    "dest_operands": "cf.br",
    "dynamic_extents": "tensor.generate",
    "dynamic_lower_bound dynamic_upper_bound dynamic_step outputs": "scf.forall",
    "dynamic_sizes": "tensor.empty",
    "dynamic_sizes copy size_hint": "bufferization.alloc_tensor",
    "dynamic_sizes symbol_operands": "memref.alloc memref.alloca",
    "elements": "tensor.from_elements vector.from_elements",
    "filter output": "linalg.winograd_filter_transform",
    "flag default_operands case_operands": "cf.switch",
    "in_": (
        "arith.bitcast arith.ext* arith.fptosi arith.fptoui arith.index_cast arith.index_castui arith.sitofp "
        "arith.truncf arith.trunci arith.uitofp memref.transpose"
    ),
    "in_ scale": "arith.scaling_extf arith.scaling_truncf",
    "inits": "scf.while",
    "input": "bufferization.clone index.casts index.castu",
    "input dynamic_sizes": "tensor.splat",
    "input init": "linalg.broadcast linalg.transpose",
    "input output": "linalg.softmax linalg.winograd_input_transform",
    "inputs": "builtin.unrealized_conversion_cast tensor.concat",
    "inputs init": "linalg.map",
    "inputs inits": "linalg.reduce",
    "inputs outputs": (
        "linalg.add linalg.batch_* linalg.contract linalg.conv_* linalg.copy linalg.depthwise_* linalg.dot "
        "linalg.elementwise linalg.exp linalg.fill linalg.fill_rng_2d linalg.generic linalg.matmul linalg.matvec "
        "linalg.mmt4d linalg.pooling_* linalg.quantized_* linalg.select linalg.vecmat"
    ),
    "lhs rhs": (
        "arith.add* arith.andi arith.ceildivsi arith.ceildivui arith.cmpf arith.cmpi arith.div* arith.floordivsi "
        "arith.max* arith.min* arith.mul* arith.ori arith.rem* arith.sh* arith.subf arith.subi arith.xori complex.add "
        "complex.atan2 complex.div complex.eq complex.mul complex.neq complex.pow complex.powi complex.sub index.add "
        "index.cmp math.atan2 math.copysign math.fpowi math.ipowi math.powf vector.interleave"
    ),
    "lhs rhs acc": "vector.contract vector.fma vector.outerproduct",
    "linear_index dynamic_basis": "affine.delinearize_index",
    "lower_bound upper_bound step init_args": "scf.for",
    "lower_bound upper_bound step init_vals": "scf.parallel",
    "lower_bound_operands upper_bound_operands inits": "affine.for",
    "map_operands": "affine.apply affine.parallel",
    "mask passthru": "vector.mask",
    "mask_dim_sizes": "vector.create_mask",
    "memref": "memref.assume_alignment memref.dealloc memref.rank vector.type_cast",
    "memref indices": (
        "affine.load affine.prefetch affine.vector_load memref.generic_atomic_rmw memref.load memref.prefetch"
    ),
    "memrefs conditions retained": "bufferization.dealloc",
    "multi_index dynamic_basis": "affine.linearize_index",
    "operand": (
        "arith.negf complex.bitcast math.*h math.absf math.absi math.acos math.asin math.atan math.cbrt math.ceil "
        "math.cos math.ct* math.erf math.erfc math.exp* math.floor math.is* math.log* math.round math.roundeven "
        "math.rsqrt math.sin math.sincos math.sqrt math.tan math.trunc"
    ),
    "operands": (
        "affine.max affine.min affine.yield func.call func.return memref.distinct_objects memref.dma_start scf.reduce "
        "vector.yield"
    ),
    "real imaginary": "complex.create",
    "result": "memref.atomic_yield scf.reduce.return",
    "results_": "memref.alloca_scope.return scf.yield",
    "scalar dest indices": "tensor.insert",
    "source": (
        "memref.cast memref.extract_aligned_pointer_as_index memref.extract_strided_metadata memref.memory_space_cast "
        "tensor.bitcast tensor.cast vector.bitcast vector.broadcast vector.deinterleave vector.extract_strided_slice "
        "vector.print vector.scalable.extract vector.shape_cast vector.to_elements"
    ),
    "source acc": "vector.multi_reduction",
    "source byte_shift sizes": "memref.view",
    "source dest": "bufferization.materialize_in_destination",
    "source dest indices": "tensor.scatter",
    "source dest inner_tiles": "linalg.unpack",
    "source dest offsets sizes strides": "tensor.insert_slice tensor.parallel_insert_slice",
    "source dest padding_value inner_tiles": "linalg.pack",
    "source dynamic_position": "vector.extract",
    "source dynamic_result_size": "memref.realloc",
    "source index": "memref.dim tensor.dim",
    "source indices": "tensor.gather",
    "source initial_value": "vector.scan",
    "source low high": "tensor.pad",
    "source offsets sizes strides": "memref.reinterpret_cast memref.subview tensor.extract_slice",
    "source shape": "memref.reshape tensor.reshape",
    "source target": "memref.copy",
    "src": "memref.collapse_shape tensor.collapse_shape",
    "src output_shape": "memref.expand_shape tensor.expand_shape",
    "tag_mem_ref tag_indices num_elements": "memref.dma_wait",
    "tensor": "bufferization.dealloc_tensor bufferization.to_buffer tensor.rank",
    "tensor indices": "tensor.extract",
    "v1 v2": "vector.shuffle",
    "value": "tensor.yield",
    "value memref indices": "affine.store affine.vector_store memref.atomic_rmw memref.store",
    "value min max": "math.clampf",
    "value output": "linalg.winograd_output_transform",
    "value_to_store base indices": "vector.store",
    "value_to_store base indices mask": "vector.transfer_write",
    "value_to_store dest": "vector.insert_strided_slice vector.scalable.insert",
    "value_to_store dest dynamic_position": "vector.insert",
    "values": "linalg.yield",
    "vector": "vector.transpose",
    "vector acc": "vector.reduction",
}


@pytest.mark.parametrize("names", NAMES)
def test_operands_have_mlirs_names(names):
    for pattern in NAMES[names].split():
        kinds = [kind for name, kind in all_op_kinds().items() if fnmatchcase(name, pattern)]
        assert kinds, pattern
        for kind in kinds:
            values = Block([parse_type("index")] * len(names.split())).arguments
            op = kind.build(values, [parse_type("index")])
            for name, field, value in zip(names.split(), kind.operand_fields, values, strict=True):
                is_list = field.is_variadic and not field.is_optional
                assert getattr(op, name) == ((value,) if is_list else value), (kind.name, name)
