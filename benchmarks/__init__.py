"""Speed and memory benchmarks. Run one with `python -m benchmarks.NAME`."""
