"""The seeded generator; twin of rng.nut."""

MASK = 0x7FFFFFFF
MULTIPLIER = 1103515245


def scramble(value: int) -> int:
    for _ in range(3):
        value = ((value ^ (value >> 15)) * 739982445 + 1013904223) & MASK
    return value ^ (value >> 15)


class Random:
    def __init__(self, seed: int) -> None:
        self.state = scramble(seed)
        self.increment = scramble(self.state) | 1

    def below(self, count: int) -> int:
        self.state = state = (self.state * MULTIPLIER + self.increment) & MASK
        return ((state >> 16) * count) >> 15

    def take[Item](self, items: list[Item]) -> Item:
        index = self.below(len(items))
        item = items[index]
        items[index] = items[-1]
        items.pop()
        return item
