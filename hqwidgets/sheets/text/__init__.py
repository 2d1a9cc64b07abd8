"""The reader of free text: convert, grammar, roles, build.

1. `lines` takes the markup off, and `wrapping` mends hard wraps, leaving one line for each thing said.
2. `marks` finds the numbers that could be ratings, and `grammar` reads a line's label and entries.
3. `signs` lists what a line shows of its role, and `roles` scores those by the table in vocabulary.toml.
4. `build` files each line by its role, and `listing` puts entries under their keywords and followers.

Three things always hold. A number that could be a rating becomes one, or a doubt. Words without a rating
become abilities only in a plain list. A name that was not plainly given is a doubt.
"""
