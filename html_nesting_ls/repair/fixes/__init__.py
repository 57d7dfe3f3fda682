"""The fixes that might mend a finding, best first. They are rechecked before anyone sees them."""
