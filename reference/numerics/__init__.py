"""Random numbers and the numerical methods that the statistics rests on."""

from reference.numerics.splitmix import SplitMix64, as_generator

__all__ = ["SplitMix64", "as_generator"]
