"""What is on a character’s sheet: Foundations, Skills, Exertion, Echoes, items and Dying."""
