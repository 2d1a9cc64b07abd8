"""Soaks try one promise many times over. Each has a short seeded run, and `pytest --soak` has the long."""

at_full_length = False  # conftest.py sets it before any test is imported


def soak(short, long):
    return long if at_full_length else short
