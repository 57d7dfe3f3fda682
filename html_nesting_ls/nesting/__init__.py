"""Tokens to elements and faults."""
