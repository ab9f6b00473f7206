"""How the linalg ops compute one tile."""
