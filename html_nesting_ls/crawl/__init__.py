"""Walks a site over HTTP. No other code touches the network."""
