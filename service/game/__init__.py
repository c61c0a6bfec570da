"""The rules: pure functions over frozen values, with no knowledge of the web."""
