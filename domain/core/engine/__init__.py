"""What rules are written in: values, state, events and refusals."""
