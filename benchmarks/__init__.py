"""lexgraph beside its peers, as ratios in one run. `make benchmark` runs it all; docs/speed.md has the results."""
