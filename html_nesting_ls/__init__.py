"""Tells which HTML tag is unclosed or mismatched, and puts it right."""
