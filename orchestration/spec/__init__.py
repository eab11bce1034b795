"""The workflow document: its models, and how a file becomes one."""
