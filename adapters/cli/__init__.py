"""The command line. It alone starts the other adapters."""
