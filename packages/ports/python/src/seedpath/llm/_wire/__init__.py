"""What travels between a client and an endpoint: JSON, the protocols, and their replies."""
