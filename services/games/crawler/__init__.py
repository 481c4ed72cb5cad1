"""The Crawler's cards, queries, importer and screen."""
