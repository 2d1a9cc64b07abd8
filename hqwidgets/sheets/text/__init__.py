"""The reader of free text, in stages that each have a module.

1. `markup` strips Markdown, wiki, HTML, BBCode and e-mail quoting, leaving lines with a depth.
   `furniture` then sets aside the menus, footers and signatures around a paste.
2. `wrapping` mends hard wraps.
3. `marks` finds the ratings and bonuses in a line, and `entries` splits the line around them.
4. `statements` says what each line is: a label, a list, a possible name, or prose.
5. `reader` fills in the drafts. `outline` tells it where each character starts, and `listing` puts the
   entries on the sheet, under the keywords that `keywords` finds for them.

`words` holds all the English, French and German that the stages know. Every pattern is anchored or
bounded, so that time is linear in the length of the text.
"""
