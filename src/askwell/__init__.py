"""Make machines ask good questions about images."""
