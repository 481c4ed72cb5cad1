"""Speed, as ratios measured in one run. See docs/reference/performance.md."""
