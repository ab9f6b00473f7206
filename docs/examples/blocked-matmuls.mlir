// A schedule for the matrix products of a transformer. It needs only that the inner size of each is static.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Computes the producer of an operand inside the loop, a tile at a time.
  transform.named_sequence @fuse(%producer: !op {transform.consumed}, %loop: !op {transform.readonly}) {
    %fused, %same_loop = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @block(%matmul: !op {transform.consumed}) {
    // A thread for each 32x48 tile of the result. It transposes its own weights, and clears its own tile.
    %zeros = transform.get_producer_of_operand %matmul[2] : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %matmul tile_sizes [32, 48] : (!op) -> (!op, !op)
    transform.sequence %tile : !op failures(suppress) {  // Weights that are an argument have no producer.
    ^bb0(%user: !op):
      %slice = transform.get_producer_of_operand %user[1] : (!op) -> !op
      %weights = transform.get_producer_of_operand %slice[0] : (!op) -> !op
      transform.include @fuse failures(propagate) (%weights, %loop) : (!op, !op) -> ()
    }
    transform.include @fuse failures(propagate) (%zeros, %loop) : (!op, !op) -> ()

    // The tiles at the edge are smaller. Padding gives them all one static shape, which blocks of 8x16 fill.
    %padded, %pads, %copy = transform.structured.pad %tile pad_to_multiple_of [8, 16, 16]
      {padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %packed = transform.structured.pack %padded packed_sizes = [8, 16, 16] : (!op) -> !op

    // The blocks of weights that one block of the result needs lie one after another.
    %blocks = transform.get_producer_of_operand %packed[1] : (!op) -> !op
    %kernel, %pack, %unpack = transform.structured.pack_transpose %blocks with_compute_op(%packed)
      outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }

  // Attention gets a thread for each head.
  transform.named_sequence @by_head(%product: !op {transform.consumed}) {
    %zeros = transform.get_producer_of_operand %product[2] : (!op) -> !op
    %head, %loop = transform.structured.tile_using_forall %product tile_sizes [1] : (!op) -> (!op, !op)
    transform.include @fuse failures(propagate) (%zeros, %loop) : (!op, !op) -> ()
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.foreach %matmuls : !op {
    ^bb0(%matmul: !op):
      transform.include @block failures(propagate) (%matmul) : (!op) -> ()
    }
    %products = transform.structured.match ops{["linalg.batch_matmul"]} in %root : (!op) -> !op
    transform.foreach %products : !op {
    ^bb0(%product: !op):
      transform.include @by_head failures(propagate) (%product) : (!op) -> ()
    }
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.yield
  }
}
