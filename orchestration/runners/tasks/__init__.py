"""The programs behind copy, report, sensor and HTTP nodes. Only child processes import these."""
