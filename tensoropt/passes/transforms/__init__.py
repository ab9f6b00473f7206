"""The passes that change IR and belong to no one dialect."""
