"""Predicting when nodes with a deadline will finish."""
