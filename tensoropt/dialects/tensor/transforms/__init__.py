"""The tensor dialect's pattern sets that have flags of their own."""
