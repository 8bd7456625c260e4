"""Eclipse Phase, first edition."""
