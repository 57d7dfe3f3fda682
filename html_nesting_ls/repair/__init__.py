"""Faults to the tag to blame and the edits that mend it."""
