"""A campaign on its way out to a file, or back in."""
