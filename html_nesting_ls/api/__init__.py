"""The Python API. Import its names from `html_nesting_ls` itself."""
