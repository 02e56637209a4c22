from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    sku: str
    cents: int
    quantity: int = 1


def total(lines):
    return sum(line.cents * line.quantity for line in lines)
