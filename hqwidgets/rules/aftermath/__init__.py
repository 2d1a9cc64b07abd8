"""What a contest leaves behind on the sheets."""
