"""The scf dialect's folds and canonicalizations."""

import tensoropt.dialects.scf.patterns.carried_values
import tensoropt.dialects.scf.patterns.conditionals
import tensoropt.dialects.scf.patterns.for_loops
import tensoropt.dialects.scf.patterns.forall
import tensoropt.dialects.scf.patterns.inlining
import tensoropt.dialects.scf.patterns.parallel
import tensoropt.dialects.scf.patterns.whiles  # noqa: F401
