"""The root of the errors that a user can act on."""


class StreamerError(Exception):
    """Its message is one line that names the cause and the remedy."""


class ModelError(StreamerError):
    """A model folder or a feature pack cannot be used."""
