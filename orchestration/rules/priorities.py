"""The priority that a node with a deadline passes to all that it waits for."""

from orchestration.rules.graph import Graph, reachable


def inherited_priorities(graph: Graph) -> dict[str, int]:
    """Only where it is higher than the node's own."""
    promising = [node for node in graph.values() if node.spec.deadline]
    found: dict[str, int] = {}

    def unclaimed(key: str) -> list[str]:
        above = (edge.upstream.key for edge in graph.edges_into(key))
        return [each for each in above if each not in found]

    for node in sorted(promising, key=lambda node: -node.spec.priority):
        if node.key not in found:
            found |= dict.fromkeys(reachable([node.key], unclaimed), node.spec.priority)
    return {key: value for key, value in found.items() if value > graph[key].spec.priority}
