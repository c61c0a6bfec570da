"""Sealed games: states that nobody can edit, and dice that anybody can check."""
