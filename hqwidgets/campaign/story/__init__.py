"""The chronicle, the recap and handouts, with the Markdown and pictures that they are made of."""
