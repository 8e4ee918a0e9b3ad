from .._printable import printable, shortened

__all__ = ["printable", "shortened"]
