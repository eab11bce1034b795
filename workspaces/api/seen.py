"""Keeping a page that was left open from undoing a colleague's change."""

from typing import Any

from rest_framework import serializers

from workspaces.refusals import Conflict


class SeenSerializer(serializers.Serializer):
    seen = serializers.DictField(
        write_only=True,
        required=False,
        help_text="Refuse with 409 unless these keys still have these values.",
    )

    def create(self, validated_data: dict[str, Any]) -> Any:
        validated_data.pop("seen", None)
        return super().create(validated_data)

    def require_as_seen(self, row: Any, seen: dict[str, Any]) -> None:
        """Call it in the transaction that makes the change."""
        row.refresh_from_db()
        present = self.to_representation(row)
        if changed := [key for key, value in seen.items() if present.get(key) != value]:
            message = f"Someone has changed '{changed[0]}' meanwhile. Look at it again."
            raise Conflict("changed_meanwhile", message)
