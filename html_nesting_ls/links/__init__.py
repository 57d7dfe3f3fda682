"""Where a page points: links are extracted, resolved, checked and rewritten here, without any IO."""
