"""One roll of the d20 against another."""
