"""Pure work on workflow documents as JSON values. Nothing here touches the store."""
