"""The scf dialect's folds and canonicalizations."""

import tensoropt.dialects.scf.canonicalize.carried_values
import tensoropt.dialects.scf.canonicalize.conditionals
import tensoropt.dialects.scf.canonicalize.for_loops
import tensoropt.dialects.scf.canonicalize.forall
import tensoropt.dialects.scf.canonicalize.inlining
import tensoropt.dialects.scf.canonicalize.parallel
import tensoropt.dialects.scf.canonicalize.whiles  # noqa: F401
