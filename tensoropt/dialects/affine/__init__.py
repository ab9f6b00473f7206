"""The affine dialect's ops on indices. Its other ops are in `affine_loops`."""
