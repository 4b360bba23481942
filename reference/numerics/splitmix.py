"""SplitMix64, the one source of randomness."""

from reference.errors import DomainError
from reference.linalg import whole_number

MASK = 2**64 - 1  # x & MASK is x mod 2⁶⁴


class SplitMix64:
    """A small generator that gives the same stream in every language.

    >>> SplitMix64(1234567).next_u64()
    6457827717110365317
    """

    def __init__(self, seed: int) -> None:
        self.state = whole_number(seed, "seed")
        if self.state > MASK:
            raise DomainError(f"seed must be below 2**64, not {seed}")

    def next_u64(self) -> int:
        """Return the next integer from 0 to 2⁶⁴ − 1."""
        # eq: splitmix64
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
        return z ^ (z >> 31)

    def uniform(self) -> float:
        """Return a float in [0, 1), made from the top 53 bits of one draw."""
        # eq: uniform-draw
        return (self.next_u64() >> 11) * 2.0**-53

    def below(self, n: int) -> int:
        """Return an integer from 0 to n − 1, made from one draw."""
        if type(n) is not int or n < 1:
            n = whole_number(n, "n", minimum=1)
        # eq: integer-draw
        return (n * self.next_u64()) >> 64

    def permutation(self, n: int) -> list[int]:
        """Return 0, …, n − 1 in random order, made from n − 1 draws."""
        order = list(range(whole_number(n, "n")))
        # eq: shuffle
        for i in reversed(range(1, len(order))):
            j = self.below(i + 1)
            order[i], order[j] = order[j], order[i]
        return order

    def __repr__(self) -> str:
        return f"SplitMix64({self.state})"


def as_generator(seed: int | SplitMix64) -> SplitMix64:
    """Start a generator from a seed, or go on with the one that is given."""
    return seed if isinstance(seed, SplitMix64) else SplitMix64(seed)
