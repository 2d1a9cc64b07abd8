"""The campaign's adventures, as read from the sections of text that it keeps."""
