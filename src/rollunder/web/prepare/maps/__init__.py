"""The builder's map editor."""
