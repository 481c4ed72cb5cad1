"""What the community has: Fortunes, the Diagram and Myths."""
