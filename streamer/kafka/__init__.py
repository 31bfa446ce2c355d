"""Kafka from outside the worker, through kafka-python: topics, publishing, watching and operations."""
