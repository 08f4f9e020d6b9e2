"""This should list the six orders of three items, but it has a mistake."""

orders: list[list[int]] = []


def extend(path: list[int]) -> None:
    if len(path) == 3:
        orders.append(path)
        return
    for item in 1, 2, 3:
        if item not in path:
            path.append(item)
            extend(path)
            path.pop()


extend([])
print(orders)
