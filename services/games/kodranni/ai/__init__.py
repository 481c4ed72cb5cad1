"""What an AI may do in Kodranni, and the words that hint at each move."""
