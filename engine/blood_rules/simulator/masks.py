"""Sets of squares as the bits of one integer, so that a whole set is tested in one operation."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import TypeVar

from engine.blood_rules.field.ball import LONG, QUICK, SHORT, range_of
from engine.blood_rules.field.oval import ENDS, SECTORS, Oval, under_pass

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Lazy(dict[Key, Value]):
    """A table that works out each entry when it is first looked up."""

    def __init__(self, make: Callable[[Key], Value]) -> None:
        self._make = make

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._make(key)
        return value


class Masks:
    def __init__(self, oval: Oval) -> None:
        self.oval = oval
        # A square off the field has no bit.
        self.bit = [(square in oval.sector) << square for square in range(oval.size)]
        self.field = self.of(oval.squares)
        self.around = [self.grow(bit) ^ bit for bit in self.bit]
        self.neighbours = [frozenset(self.squares(mask)) for mask in self.around]
        self.sector = {
            name: self.of(square for square, its in oval.sector.items() if its == name)
            for name in SECTORS
        }
        self.middle = self.field ^ self.sector[ENDS[0]] ^ self.sector[ENDS[1]]
        self.distances = Lazy(self._distances)  # [square][square], in steps
        self.within = Lazy(self._within)  # [square][steps]
        self.in_range = Lazy(self._in_range)  # [square][range]
        self._bands, self._lanes = Lazy(self._band), Lazy(self._lane)

    def of(self, squares: Iterable[int]) -> int:
        return sum(map(self.bit.__getitem__, squares))

    def squares(self, mask: int) -> list[int]:
        bit, found = self.bit, []
        while mask:
            square = mask.bit_length() - 1
            found.append(square)
            mask ^= bit[square]
        return found

    def grow(self, mask: int) -> int:
        """The set, and every square beside it."""
        row, stride = mask | mask << 1 | mask >> 1, self.oval.stride
        return (row | row << stride | row >> stride) & self.field

    def nearest(self, mask: int, square: int) -> int:
        """The square of a set, which must not be empty, that is the fewest steps away."""
        for ring in self.within[square]:
            if found := ring & mask:
                break
        return found.bit_length() - 1

    def lane(self, start: int, target: int) -> int:
        """The squares from which a pass can be intercepted."""
        return self._lanes[self.oval.offset(start, target)] << start >> self.oval.size

    def _distances(self, square: int) -> list[int]:
        stride = self.oval.stride
        row, column = divmod(square, stride)
        columns = [abs(other - column) for other in range(stride)]
        rows = [abs(other - row) for other in range(self.oval.length + 2)]
        return [across if across > along else along for along in rows for across in columns]

    def _within(self, square: int) -> list[int]:
        rings = [self.bit[square]]
        for _ in range(self.oval.length):
            rings.append(rings[-1] if rings[-1] == self.field else self.grow(rings[-1]))
        return rings

    def _in_range(self, square: int) -> dict[str, int]:
        row, column = divmod(square, self.oval.stride)
        shift = row * self.oval.stride
        return {
            band: squares << shift >> self.oval.size & self.field
            for band, squares in self._bands[column].items()
        }

    def _band(self, column: int) -> dict[str, int]:
        """Around a square in the first row. Shifted up like a lane."""
        bands = dict.fromkeys((QUICK, SHORT, LONG), 0)
        stride = self.oval.stride
        for row in range(-self.oval.length // 2, self.oval.length // 2):
            for other in range(stride):
                if (band := range_of(other - column, row)) in bands:
                    bands[band] |= 1 << self.oval.size + row * stride + other
        return bands

    def _lane(self, target: tuple[int, int]) -> int:
        """Shifted up by the size of the grid, so that no offset is negative."""
        columns, rows = (range(min(0, far) - 1, max(0, far) + 2) for far in target)
        return sum(
            1 << self.oval.size + column + row * self.oval.stride
            for column in columns
            for row in rows
            if under_pass(target, (column, row))
        )


@cache
def masks_of(oval: Oval) -> Masks:
    return Masks(oval)
