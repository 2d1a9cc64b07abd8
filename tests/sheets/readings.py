def cast(reading):
    """Each character's ratings, by name and label."""
    return {each.name: {x.label: x.rating for x in each} for each in reading.characters}
