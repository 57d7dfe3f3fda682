"""Text to tokens and attributes."""
