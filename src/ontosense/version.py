"""The release of ontosense."""

__version__ = "0.3.0"
