"""Benchmarks: each figure is a ratio taken within one run."""
