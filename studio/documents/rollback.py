"""The draft follows a rollback, but keeps the changes that were never published."""

from studio.documents.by_id import ById
from studio.documents.choosing import needed, with_changes
from studio.documents.differences import SETTINGS, differences
from studio.documents.references import Document

# Each entry of these stands alone. The keys of any other value, such as a schedule, go together.
_BY_ENTRY = {"defaults", "parameters", "inputs", "outputs"}


def rolled_back(production: ById, earlier: ById, draft: ById) -> Document:
    edited = {difference.id for difference in differences(production, draft)}
    merged = ById(
        _replayed(production.settings, draft.settings, earlier.settings),
        dict(draft.nodes),
        dict(draft.names),
    )
    for node_id in edited & production.nodes.keys() & earlier.nodes.keys() & draft.nodes.keys():
        old = production.nodes[node_id]
        merged.nodes[node_id] = _replayed(old, draft.nodes[node_id], earlier.nodes[node_id])
        if draft.names[node_id] == production.names[node_id]:
            merged.names[node_id] = earlier.names[node_id]
    kept = edited | {SETTINGS}
    # What only a later version had stays in the draft for as long as unpublished work needs it.
    kept |= needed(earlier, merged, kept).keys() - earlier.nodes.keys()
    return with_changes(earlier, merged, kept).document(draft.names)


def _replayed(before: Document, after: Document, onto: Document) -> Document:
    """`onto`, with the edits that lead from `before` to `after`."""
    result = {}
    for key in onto | after:
        if before.get(key) == after.get(key):
            value = onto.get(key)
        elif key in _BY_ENTRY and key in after:
            value = _replayed(before.get(key, {}), after[key], onto.get(key, {}))
        else:
            value = after.get(key)
        if value is not None:
            result[key] = value
    return result
