"""The cf dialect: branches between blocks, and assertions."""
