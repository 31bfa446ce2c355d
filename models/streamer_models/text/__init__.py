"""Raw review text to clean sentences and clauses. Nothing here imports torch."""
