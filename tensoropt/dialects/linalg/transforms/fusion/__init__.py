"""Fusion of structured ops with their producers, and with the reshapes and pads around them.

Each kind has three parts. A `plan_*` function says whether the fusion is legal, and changes nothing. A plain function
carries a plan out. A pattern joins the two, once a control function agrees. `sets` has the passes.
"""
