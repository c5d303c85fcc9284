"""A CS:GO maze that is new at every press of a button. See docs/reference/python.md."""

import lazy_loader

# __init__.pyi lists the names. Each is imported at its first use, so a command loads only its own.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
