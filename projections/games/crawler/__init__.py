"""What may be seen of a crawl."""
