"""What a table does when its time comes."""
