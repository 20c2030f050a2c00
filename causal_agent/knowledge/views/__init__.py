"""The graph for other eyes: the verifiers, a browser, Cytoscape, networkx and a plot."""
