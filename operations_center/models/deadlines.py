"""What is known of each instance's deadline."""
