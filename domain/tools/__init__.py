"""What any table may want beside its rules: free-form dice, whispers, turn order, tables and a journal."""
