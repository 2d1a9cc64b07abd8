"""The table: one process, with a connection on each page's websocket."""
