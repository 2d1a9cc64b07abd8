"""Jupyter widgets for HeroQuest."""
