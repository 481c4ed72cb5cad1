"""The optional features that any game may have: contacts, scenes, the map, pictures, recap reels and voice."""
