"""The cards and the page of the Weighing."""
