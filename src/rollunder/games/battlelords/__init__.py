"""Battlelords of the Twenty-Third Century, SSDC edition."""
