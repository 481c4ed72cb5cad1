"""The gateway that every order goes through, and the typed grammar that makes orders."""
