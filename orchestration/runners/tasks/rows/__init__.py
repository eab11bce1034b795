"""Reading and writing rows.

Between a source and a target, every cell is text in an Arrow array, so no digit is lost on the way.
Exact text has one spelling: a decimal point, ISO dates, 1 and 0, and `\\x` before bytes in hex.
"""
