"""Clause sentiment, learnt from star ratings."""
