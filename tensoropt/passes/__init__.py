"""The passes that flags select."""
