"""The Oracle: answers a question about the object that it has in mind."""
