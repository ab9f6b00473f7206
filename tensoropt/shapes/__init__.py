"""The mathematics of slices, reassociations, tiled layouts and loop nests. It knows no op."""
