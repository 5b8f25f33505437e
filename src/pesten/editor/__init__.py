"""What the house-rule editor knows. The browser only draws it."""
