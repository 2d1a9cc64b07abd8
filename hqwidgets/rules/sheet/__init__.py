"""A character sheet: ratings, abilities and conditions."""
