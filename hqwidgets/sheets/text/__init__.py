"""The reader of free text: convert, grammar, blocks, roles, build.

1. `marking` applies the Narrator's marks, `lines` takes the markup off, `matter` takes out a book's
   contents, footers and rules tables, and `wrapping` mends hard wraps.
2. `marks` finds the numbers that could be ratings, and `grammar` reads a line's label and entries.
3. `kinds` sorts the lines at a glance, `blocks` finds each character among them, and `names` their name.
4. In a block, `signs` lists what a line shows of its role, and `roles` scores those by vocabulary.toml.
5. `build` files each line by its role, and `listing` puts entries under their keywords and followers.

Three things always hold. A number that could be a rating becomes one, or a doubt. Words without a rating
become abilities only in a plain list. A name that was not plainly given is a doubt.
"""
