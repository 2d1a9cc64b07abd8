"""The Voila launcher: it runs the one-cell dashboard notebook in a kernel for each page."""
