"""Each game at the table: its cards, queries, importer and `System`."""
