"""The tables that nodes read and write, and the edges that follow. It needs no Django."""
