"""What watches passes, or reports on the IR without changing it."""
