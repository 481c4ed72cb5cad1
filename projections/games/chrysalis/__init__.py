"""What the public sees of a Chrysalis campaign."""
