"""The odds of contests and scenes, and rehearsals of an evening on copies of the sheets."""
