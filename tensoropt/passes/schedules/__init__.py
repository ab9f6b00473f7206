"""Runs transform scripts.

`interpreter` is the pass, and `state` what an op of a script works with. Each module of `dialects/transform/ops` has a
namesake here, which says what its ops do and is imported when the first of them runs.
"""
