"""Alerts, and their way to each channel."""
