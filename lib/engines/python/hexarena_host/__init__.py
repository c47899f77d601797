"""Seats a Python class or function. It needs Python 3.7 or newer, and no other package."""
