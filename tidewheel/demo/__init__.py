"""The demonstration: the example workflows, a small shop, and a few days of their history."""

from tidewheel.demo.workflows import install

__all__ = ["install"]
