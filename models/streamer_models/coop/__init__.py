"""Coop (Iso, Wang, Suhara, Angelidis and Tan, Findings of EMNLP 2021): the search for the best mix of latents."""
