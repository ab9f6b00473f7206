"""The tensor dialect's ops."""
