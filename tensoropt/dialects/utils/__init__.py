"""What the tensor and memref dialects have in common."""
