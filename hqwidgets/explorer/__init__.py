"""What a Narrator asks before the game: the pages of the odds explorer. Every figure comes from `odds`."""
