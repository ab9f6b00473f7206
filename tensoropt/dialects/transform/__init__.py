"""The transform dialect, in which a script says how to change other IR, its payload. `passes/schedules` runs it."""

IS_PARTIAL = True
