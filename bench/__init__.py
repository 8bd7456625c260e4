"""Benchmarks. `make bench` runs them on the compiled package."""
