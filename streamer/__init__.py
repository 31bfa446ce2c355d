"""What people touch: the command line, settings, files, operations and the Python API."""
