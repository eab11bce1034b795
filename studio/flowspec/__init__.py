"""DataWorks FlowSpec exports to workflow documents. Needs no Django."""
