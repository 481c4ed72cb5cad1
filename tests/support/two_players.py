def with_two_players(table):
    """Mara and Bran, played by Wren and Odo."""
    table.character("Mara", foundations={"Strength": 2}, skills={"Slash": {"rank": 1}})
    table.character("Bran")
    table.wren, table.odo = table.player("Wren", "Mara"), table.player("Odo", "Bran")
    return table
