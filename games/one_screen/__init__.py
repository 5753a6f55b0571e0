"""The pages that put several people round one screen."""
