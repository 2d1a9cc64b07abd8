"""Playing the prepared scenes many times over, on copies of the sheets, to see how an evening may go."""
