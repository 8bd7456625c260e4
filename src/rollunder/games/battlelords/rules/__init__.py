"""The rules: plain functions over small mutable state, compiled in the wheel."""
