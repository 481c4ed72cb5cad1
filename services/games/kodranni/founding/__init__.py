"""The ballot, and the cards and the page that lead a Storyteller through founding a campaign."""
