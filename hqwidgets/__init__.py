"""Jupyter widgets and a table dashboard for HeroQuest, the narrative role-playing game.

The names in `__init__.pyi` are the whole public surface. Each loads on first use, so that the rules and the
odds cost nothing of the widget stack.

>>> import hqwidgets as hq
>>> hq.simple_contest("5W", 14, rolls=(3, 16)).outcome
'major_victory'
"""

import lazy_loader

__version__ = "2.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
