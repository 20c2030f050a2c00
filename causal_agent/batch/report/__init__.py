"""What a run found: `tally` counts it, `summary` prints it, and `page` makes an HTML file of it."""
