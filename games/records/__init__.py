"""Writing live tables to SQL, and reading them back."""
