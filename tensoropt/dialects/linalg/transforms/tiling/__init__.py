"""Tiles ops into loops, and fuses producers into those. It knows an op only through `rewrite/tileable.py`."""
