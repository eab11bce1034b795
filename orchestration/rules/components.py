"""Groups of keys that can all reach each other, by Kosaraju's method and without recursion."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping


def components(edges: Iterable[tuple[str, str]]) -> Iterator[list[str]]:
    forwards: dict[str, list[str]] = defaultdict(list)
    backwards: dict[str, list[str]] = defaultdict(list)
    for source, target in edges:
        forwards[source].append(target)
        backwards[target].append(source)

    seen: set[str] = set()
    finished = [key for start in list(forwards) for key in _depth_first(start, forwards, seen)]
    seen.clear()
    for start in reversed(finished):
        if len(group := list(_depth_first(start, backwards, seen))) > 1:
            yield group


def _depth_first(start: str, neighbours: Mapping[str, list[str]], seen: set[str]) -> Iterator[str]:
    """Unseen keys in the order in which the search leaves them."""
    if start in seen:
        return
    seen.add(start)
    stack = [(start, iter(neighbours[start]))]
    while stack:
        key = next((key for key in stack[-1][1] if key not in seen), None)
        if key is None:
            yield stack.pop()[0]
        else:
            seen.add(key)
            stack.append((key, iter(neighbours[key])))
