"""Benchmarks. Each runs on loopback, ends by itself, and is started with `python -m`."""
