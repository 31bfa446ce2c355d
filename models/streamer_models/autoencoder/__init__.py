"""The review autoencoder: its float network, model folders, exact integer inference and training."""
