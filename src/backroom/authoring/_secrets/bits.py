"""Sets of small numbers, kept as the bits of an int."""


def only(member: int) -> int:
    return 1 << member


def has(bits: int, member: int) -> bool:
    return (bits >> member) & 1 == 1


def size_of(bits: int) -> int:
    return bits.bit_count()


def members(bits: int) -> list[int]:
    found: list[int] = []
    member = 0
    while bits:
        if bits & 1:
            found.append(member)
        bits >>= 1
        member += 1
    return found
