"""The scf dialect's folds and canonicalizations."""

from tensoropt.dialects.scf.patterns import carried_values, conditionals, for_loops, forall, inlining, parallel, whiles

__all__ = ["carried_values", "conditionals", "for_loops", "forall", "inlining", "parallel", "whiles"]
