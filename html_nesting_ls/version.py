"""The version, readable without the cost of importlib.metadata."""

VERSION = "0.1.0"
