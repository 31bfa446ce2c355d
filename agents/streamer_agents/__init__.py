"""Events in, summaries out: the three steps as plain code, and the Faust agents around them."""
