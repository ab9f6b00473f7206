"""What the class of an op, a type or an attribute declares, and what follows from that."""
