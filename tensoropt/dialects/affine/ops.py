"""The affine dialect's ops."""
