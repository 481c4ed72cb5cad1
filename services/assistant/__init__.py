"""The built-in AI. The engine decides, and the model proposes and narrates."""
