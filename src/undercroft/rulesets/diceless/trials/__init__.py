"""Tests: who tries, what helps, and how it is settled."""
