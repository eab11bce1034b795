"""Noticing what needs a person, and telling them. None of it runs in the engine's steps."""
