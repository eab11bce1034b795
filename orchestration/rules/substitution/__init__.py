"""Putting values into code so that they stay data. One module a language."""
