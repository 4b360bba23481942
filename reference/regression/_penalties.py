"""Public names, gathered for the package."""

__all__: list[str] = []
