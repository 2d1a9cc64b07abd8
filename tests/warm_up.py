"""Importing this does what each forked server would otherwise do for itself: parsers, and schemas."""

from hqwidgets import Campaign
from hqwidgets.campaign.sample import sample

with sample() as game, Campaign() as copy:
    copy.restore(game.export())
