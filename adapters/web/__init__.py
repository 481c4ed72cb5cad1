"""The live site and the browser table, through FastAPI."""
