"""Applies the rules to the store. Every function is told the time, and none sleeps."""
