"""Words and their vectors, shared by feature tagging, sentiment and the extractive methods."""
