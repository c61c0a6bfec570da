"""HTTP: bytes, to a schema, to game values, to a move, to an Update, and back to bytes."""
