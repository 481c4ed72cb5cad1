"""The rules of the Crawler: a party goes down a dungeon, floor by floor."""
