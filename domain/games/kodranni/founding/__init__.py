"""What comes before any character: the seeds that players rank, and the Storyteller's nine steps."""
