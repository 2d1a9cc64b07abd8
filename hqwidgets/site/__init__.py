"""The course and a table for one laptop, as static files. The engine runs in the browser, under Pyodide."""
