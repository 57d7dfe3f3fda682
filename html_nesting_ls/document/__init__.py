"""An edited text, analysed incrementally."""
