"""Ways of reading template code that several languages share."""
